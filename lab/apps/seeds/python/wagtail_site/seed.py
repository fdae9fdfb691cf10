from django.core.files.base import ContentFile
from django.core.files.images import ImageFile
from django_shared import create_users
from seed_content import ARTICLES, picture
from wagtail.contrib.redirects.models import Redirect
from wagtail.documents.models import Document
from wagtail.images.models import Image
from wagtail.models import Page

from wagtail_site.models import Article

create_users()
home = Page.objects.get(depth=2)
for index, article in enumerate(ARTICLES):
    title, text = article["title"], article["text"]
    page = home.add_child(instance=Article(title=title, body=f"<p>{text}</p>", search_description=text))
    page.save_revision().publish()
    Image.objects.create(title=title, file=ImageFile(ContentFile(picture(index)), f"{page.slug}.png"))
    Document.objects.create(title=title, file=ContentFile(text, f"{page.slug}.txt"))
    Redirect.add_redirect(f"/old/{page.slug}", page)
