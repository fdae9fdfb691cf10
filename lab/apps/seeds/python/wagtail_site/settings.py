import os
import sys

from django_settings import *  # noqa: F403
from django_settings import INSTALLED_APPS

ROOT_URLCONF = "wagtail_site.urls"
INSTALLED_APPS += [f"wagtail.{app}" for app in ("contrib.redirects", "sites", "users", "documents", "images", "search")]
INSTALLED_APPS += ["wagtail.admin", "wagtail", "taggit", "wagtail_site"]
WAGTAIL_SITE_NAME = "Office"
WAGTAILADMIN_BASE_URL = ""
WAGTAIL_ENABLE_UPDATE_CHECK = False
WAGTAIL_GRAVATAR_PROVIDER_URL = None

# The site's migration is generated at install, into the data folder.
os.makedirs("site_migrations", exist_ok=True)
sys.path.append(os.getcwd())
MIGRATION_MODULES = {"wagtail_site": "site_migrations"}
