import oscar
from django_settings import *  # noqa: F403
from django_settings import CONTEXT_PROCESSORS, MIDDLEWARE
from oscar.defaults import *  # noqa: F403

ROOT_URLCONF = "oscar_site.urls"
INSTALLED_APPS = [*oscar.INSTALLED_APPS, "sorl.thumbnail"]
MIDDLEWARE += ["oscar.apps.basket.middleware.BasketMiddleware", "oscar_site.middleware.own_origin_only"]
MIDDLEWARE.insert(1, "django.middleware.locale.LocaleMiddleware")
CONTEXT_PROCESSORS += [
    "oscar.apps.search.context_processors.search_form",
    "oscar.apps.checkout.context_processors.checkout",
    "oscar.core.context_processors.metadata",
]
AUTHENTICATION_BACKENDS = ["oscar.apps.customer.auth_backends.EmailBackend"]
HAYSTACK_CONNECTIONS = {"default": {"ENGINE": "haystack.backends.simple_backend.SimpleEngine"}}
OSCAR_ALLOW_ANON_CHECKOUT = True
OSCAR_PRODUCTS_PER_PAGE = 8
LANGUAGE_CODE = "en-gb"
LANGUAGES = [("en-gb", "English"), ("de", "German"), ("es", "Spanish"), ("fr", "French")]
