from django_settings import *  # noqa: F403
from django_settings import INSTALLED_APPS

ROOT_URLCONF = "admin_site.urls"
INSTALLED_APPS += [f"django.contrib.{app}" for app in ("admin", "sites", "flatpages", "redirects")]
