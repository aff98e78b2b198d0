"""The least that Django, PostgreSQL and Celery can do for each kind of work, beside the site.

These routes come first and pass through the site's own middleware.
"""

import os
from functools import cache

import redis
from celery import shared_task
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from games.models import Content
from rally import urls
from rally.celery import SWEEPS, app

ROW_BYTES = 10_000
ANSWERS = "floor-answers"


def row_name(number):
    return f"floor-{number}"


@login_required
def select(request, number):
    Content.objects.values_list("hash").get(pk=row_name(number))
    return HttpResponse(status=204)


@csrf_exempt
def write(request, number):
    with transaction.atomic():
        row = Content.objects.select_for_update().get(pk=row_name(number))
        row.document = os.urandom(ROW_BYTES)
        row.save(update_fields=["document"])
    return HttpResponse(status=204)


@csrf_exempt
def write_and_wake(request, number):
    response = write(request, number)
    empty.delay()
    return response


def sweep(request):
    """No floor: every sweep, run here so that it can be timed."""
    app.loader.import_default_modules()
    for name in SWEEPS:
        app.tasks[name].run()
    return HttpResponse(status=204)


@cache
def _broker():
    return redis.Redis.from_url(settings.REDIS_URL)


@shared_task(name="floor.empty")
def empty():
    _broker().lpush(ANSWERS, 1)


urlpatterns = [
    path("floor/select/<int:number>", select),
    path("floor/write/<int:number>", write),
    path("floor/wake/<int:number>", write_and_wake),
    path("floor/sweep", sweep),
    *urls.urlpatterns,
]
