from django.urls import include, path
from django_shared import MEDIA_ROUTE

urlpatterns = [
    MEDIA_ROUTE,
    path("admin/", include("wagtail.admin.urls")),
    path("documents/", include("wagtail.documents.urls")),
    path("", include("wagtail.urls")),
]
