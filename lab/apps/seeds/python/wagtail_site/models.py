from django.db import models
from wagtail.admin.panels import FieldPanel
from wagtail.fields import RichTextField
from wagtail.models import Page


class Article(Page):
    date = models.DateField(null=True, blank=True)
    body = RichTextField(blank=True, features=["h2", "bold", "italic", "ol", "ul", "link", "image"])

    template = "wagtailcore/page.html"
    content_panels = [*Page.content_panels, FieldPanel("date"), FieldPanel("body")]
