from django.contrib.flatpages.models import FlatPage
from django.contrib.redirects.models import Redirect
from django.utils.text import slugify
from django_shared import create_users
from seed_content import ARTICLES

create_users()
for article in ARTICLES:
    url = f"/{slugify(article['title'])}/"
    FlatPage.objects.create(url=url, title=article["title"], content=article["text"]).sites.add(1)
    Redirect.objects.create(site_id=1, old_path=f"/old{url}", new_path=url)
