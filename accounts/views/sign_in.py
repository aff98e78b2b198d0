"""Signing in and out. One road serves new and known players: address, code, and once a name.

allauth keeps the pending sign-in, makes and checks the code and starts the session. Its own
pages mail a code only to a known player, so these drive its process instead. That is not public
API, which is why requirements.txt holds allauth to one minor version.
"""

from typing import Any

from allauth.account.internal.flows.login_by_code import LoginCodeVerificationProcess
from allauth.account.stages import LoginByCodeStage, LoginStageController
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import codes, owner, players, private_links
from accounts.forms import AddressForm, CodeForm, NameForm
from accounts.views import pages


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def ask_address(request: HttpRequest) -> HttpResponse:
    # A mail's link names its reader, who may not be the one that is signed in here.
    linked = AddressForm(request.GET)
    reader = linked.cleaned_data["email"] if linked.is_valid() else ""
    if request.user.is_authenticated:
        if not reader or players.owns_address(pages.player(request), reader):
            return _onward(request)
        if request.method != "POST":
            context = {"email": reader, "next": pages.next_url(request) or reverse("home")}
            return render(request, "account/other_reader.html", context)
        owner.switch_player(request)
    form = AddressForm(pages.posted(request), initial={"email": reader})
    if not form.is_valid():
        gets_codes = not settings.RALLY_LOCAL_MAILBOX or owner.can_open_mailbox(request)
        form.fields["email"].widget.attrs["autofocus"] = gets_codes and not reader
        shown = {"form": form, "gets_codes": gets_codes, "next": pages.next_url(request)}
        return render(request, "account/login.html", shown | {"reader": reader})

    email = form.cleaned_data["email"]
    pending = _pending(request)
    # Asking again repeats the code, so that a slow first mail is still good when it comes.
    code = pending.code if pending and pending.state["email"] == email else ""
    if not codes.may_send(request, email):
        step = "account_confirm_login_code" if code else "account_login"
        return pages.slow_down(request, back=pages.step(request, step), has_code=bool(code))
    if code:
        messages.success(request, "The code is on its way again.")
    # No player is looked up or made until the address is proven, so the answer tells nothing.
    process = LoginCodeVerificationProcess.initiate(request=request, user=None, email=email)
    process.state["code"] = code or process.generate_code()
    process.persist()
    codes.send(email=email, code=process.code, purpose="sign_in")
    return redirect(pages.step(request, "account_confirm_login_code"))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def ask_code(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return _onward(request)
    process = _pending(request)
    if process is None:
        return _start_again(request, "That code has expired. Ask for a new one.")
    email = process.state["email"]
    form = CodeForm(pages.posted(request), code=process.code)
    if form.is_bound and not codes.may_try(email, process.code):
        process.abort()
        return _start_again(request, "That code was tried too many times. Ask for a new one.")
    if not form.is_valid():
        return pages.ask_code(
            request, form, email, title="Sign in", start=pages.step(request, "account_login")
        )

    player = players.get_or_create_verified(email)
    if not player.is_active:
        process.abort()
        return _start_again(request, "This account is barred. Ask the people who run this site.")
    process.state["user_id"] = str(player.pk)
    then = pages.next_url(request) if player.chose_name else pages.step(request, "account_name")
    response: HttpResponse = process.finish(then)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def ask_name(request: HttpRequest) -> HttpResponse:
    player = pages.player(request)
    if player.chose_name:
        return _onward(request)
    form = NameForm(pages.posted(request), initial={"name": player.name})
    if not form.is_valid():
        form.fields["name"].widget.attrs["autofocus"] = True
        return render(request, "account/name.html", {"form": form})
    players.rename(player, form.cleaned_data["name"])
    return _onward(request)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def sign_out(request: HttpRequest) -> HttpResponse:
    has_mailbox = owner.can_open_mailbox(request)
    if request.method == "POST":
        # The mailbox holds everyone's codes, so it stays open only when that is asked for.
        if has_mailbox and "keep_mailbox" in request.POST:
            owner.switch_player(request)
            return redirect(pages.step(request, "account_login"))
        auth.logout(request)
    elif request.user.is_authenticated or has_mailbox:
        signed_in = request.user.is_authenticated
        link = private_links.link(pages.player(request)) if signed_in and not has_mailbox else ""
        return render(request, "account/logout.html", {"private_link": link})
    return _onward(request)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def by_private_link(request: HttpRequest) -> HttpResponse:
    """Only the page's button signs in: a chat app opens every link that is pasted into it."""
    holder = private_links.holder(request.GET.get("key", ""))
    if holder and request.method == "POST":
        auth.login(request, holder)
        return _onward(request)
    status = 200 if holder else 403
    return render(request, "account/private_link.html", {"holder": holder}, status=status)


@never_cache
def for_admin(request: HttpRequest) -> HttpResponse:
    then = pages.next_url(request) or reverse("admin:index")
    if not request.user.is_authenticated:
        return redirect(reverse("account_login", query={"next": then}))
    if not pages.player(request).is_staff:
        raise PermissionDenied("The admin pages are for staff.")
    return HttpResponseRedirect(then)


def _pending(request: HttpRequest) -> Any:
    stage = LoginStageController.enter(request, LoginByCodeStage.key)
    return stage and LoginCodeVerificationProcess.resume(stage)


def _onward(request: HttpRequest) -> HttpResponse:
    return HttpResponseRedirect(pages.next_url(request) or reverse("home"))


def _start_again(request: HttpRequest, reason: str) -> HttpResponse:
    messages.error(request, reason)
    return redirect(pages.step(request, "account_login"))
