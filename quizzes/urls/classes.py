from django.urls import include, path

from quizzes.views.classes import class_settings, classes, joining, lists, members, sign_in_requests

_of_a_class = [
    path("learners/", members.people, name="people"),
    path("requests/", sign_in_requests.answer, name="sign-in-requests"),
    path("import/", lists.bring_list, name="bring-list"),
    path("import/<int:draft_id>/", lists.preview, name="preview-list"),
    path("cards/", members.cards, name="cards"),
    path("code/", class_settings.projector, name="projector"),
    path("settings/", class_settings.settings, name="class-settings"),
    path("delete/", class_settings.delete, name="delete-class"),
    path("invitation/", classes.invitation, name="invitation"),
    path("leave/", joining.leave, name="leave-class"),
]

urlpatterns = [
    path("classes/", classes.hub, name="classes"),
    path("classes/new/", classes.new, name="new-class"),
    path("classes/merge/", classes.merge_offer, name="merge-offer"),
    path("waiting/", sign_in_requests.waiting, name="waiting"),
    path("join/", joining.enter_code, name="enter-code"),
    path("join/<str:code>/", joining.join, name="join"),
    path("classes/<int:class_id>/", include(_of_a_class)),
]
