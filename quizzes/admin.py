"""For an operator: finding users and classes. Attempts can be read here, and never changed."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from .models import Attempt, Classroom, Member, Teaching, User
from .models.accounts import fold

admin.site.site_header = admin.site.site_title = "Dorasite"


class Fixed:
    """Adding and deleting have rules of their own, such as never leaving a class without a teacher: use the site."""

    def has_add_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class ReadOnly(Fixed):
    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


@admin.register(User)
class UserAdmin(Fixed, DjangoUserAdmin):  # type: ignore[type-arg]
    list_display = ("username", "email", "managed_by", "is_staff", "last_login")
    list_select_related = ("managed_by",)
    search_fields = ("username", "email", "learner__memberships__name")
    readonly_fields = ("managed_by", "last_login", "date_joined")
    fieldsets = (
        (None, {"fields": ("username", "password", "email", *readonly_fields)}),
        ("Permissions", {"fields": ("is_active", "is_staff", "is_superuser", "groups", "user_permissions")}),
    )

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[User], search_term: str) -> Any:
        found, repeats = super().get_search_results(request, queryset, search_term)
        return found | queryset.filter(folded_username__contains=fold(search_term)), repeats


class Teachers(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Teaching


class Members(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Member
    fields = ("name", "learner", "joined")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Member]:
        return Member.objects.select_related("learner__user")


@admin.register(Classroom)
class ClassroomAdmin(Fixed, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("name", "join_code", "joining_open", "archived", "simulated", "created")
    list_filter = ("archived", "simulated")
    search_fields = ("name", "join_code", "teachings__user__username")
    readonly_fields = ("rules", "time_zone", "join_code", "archived", "simulated", "created")
    inlines = (Teachers, Members)


@admin.register(Attempt)
class AttemptAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("id", "learner", "skill", "mode", "answer", "right", "at")
    list_select_related = ("learner__user",)
    search_fields = ("learner__user__username",)
    search_help_text = "A whole username."
    show_full_result_count = False

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Attempt], search_term: str) -> Any:
        return (queryset.filter(learner__user__folded_username=fold(search_term)) if search_term else queryset), False
