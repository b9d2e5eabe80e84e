from . import ANYBODY, TEACHERS, Route

ROUTES = {
    "games": Route(ANYBODY),
    "delete-games": Route(ANYBODY, post_only=True),
    "game": Route({"learner"}, "game"),
    "game-win": Route({"learner"}, "game", "one"),
    "delete-game": Route({"learner"}, "game", post_only=True),
    "bring-list": Route(TEACHERS, "classroom", form={"names": "Ann Tester"}),
    "preview-list": Route({"teacher"}, "classroom", "draft", form={"import": 1}),
}
