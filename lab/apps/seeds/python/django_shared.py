"""Users and the route for uploaded files, for any of the Django sites."""

from django.conf import settings
from django.contrib.auth.models import Group, User
from django.urls import path
from django.views.static import serve
from seed_content import ACCOUNT, PEOPLE, TEAMS

MEDIA_ROUTE = path("media/<path:path>", serve, {"document_root": settings.MEDIA_ROOT})


def create_users() -> None:
    User.objects.create_superuser(ACCOUNT["name"], ACCOUNT["email"], ACCOUNT["password"])
    groups = [Group.objects.create(name=team) for team in TEAMS]
    for index, person in enumerate(PEOPLE):
        first, last = person.split()
        name = first.lower()
        user = User.objects.create_user(
            name, f"{name}@example.com", first_name=first, last_name=last, is_staff=index % 2 == 0
        )
        user.groups.add(groups[index % len(groups)])
