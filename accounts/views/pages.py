"""The steps that signing in and adding an address have in common."""

from typing import cast

from allauth.account.utils import get_next_redirect_url
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse

from accounts import codes
from accounts.forms import CodeForm
from accounts.models import Player


def player(request: HttpRequest) -> Player:
    """The visitor, in a view that has already required a sign-in."""
    return cast(Player, request.user)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def next_url(request: HttpRequest) -> str | None:
    """Where the visitor was going, if that is a page of this site."""
    url = get_next_redirect_url(request)
    # Anything else would be taken for the name of a view.
    return url if url and url.startswith(("/", "http://", "https://")) else None


def step(request: HttpRequest, name: str) -> str:
    """A page on the way there."""
    then = next_url(request)
    return reverse(name, query={"next": then} if then else None)


def ask_code(
    request: HttpRequest, form: CodeForm, email: str, *, title: str, start: str
) -> HttpResponse:
    context = {"form": form, "email": email, "title": title, "start": start}
    return render(request, "account/code.html", context)


def slow_down(request: HttpRequest, *, back: str, has_code: bool) -> HttpResponse:
    minutes = codes.minutes_to_wait(request)
    context = {"minutes": minutes, "back": back, "has_code": has_code}
    response = render(request, "account/slow_down.html", context, status=429)
    response["Retry-After"] = minutes * 60
    return response
