"""Signing in and out. New and known players take the same steps: address, code and, once, name."""

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods

from accounts import admission, players
from accounts.auth import owner, private_links
from accounts.forms import AddressForm, NameForm
from accounts.gates.barred import barred_page
from accounts.views import shortcuts
from accounts.views.code_flow import CodeFlow

_CODE_FLOW = CodeFlow(
    purpose="sign_in",
    session_key="rally_sign_in",
    address_page="account_login",
    code_page="account_confirm_login_code",
    button="Sign in",
    expired_message="That code has expired. Ask for a new one.",
    too_many_tries_message="That code was tried too many times. Ask for a new one.",
)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def ask_address(request: HttpRequest) -> HttpResponse:
    # A mail's link names its recipient, who may not be the one that is signed in here.
    linked = AddressForm(request.GET)
    recipient = linked.cleaned_data["email"] if linked.is_valid() else ""
    if request.user.is_authenticated:
        if not recipient or players.owns_address(shortcuts.current_player(request), recipient):
            return shortcuts.redirect_to_next(request)
        if request.method != "POST":
            context = {"email": recipient, "next": shortcuts.next_url(request) or reverse("home")}
            return render(request, "accounts/sign_in/other_reader.html", context)
        owner.switch_player(request)
    form = AddressForm(shortcuts.post_data(request), initial={"email": recipient})
    if not form.is_valid():
        gets_codes = not settings.RALLY_LOCAL_MAILBOX or owner.can_open_mailbox(request)
        form.fields["email"].widget.attrs["autofocus"] = gets_codes and not recipient
        page_context = {"form": form, "gets_codes": gets_codes, "next": shortcuts.next_url(request)}
        return render(request, "accounts/sign_in/login.html", page_context | {"reader": recipient})
    # No player is looked up or made until the address is proven, so the answer tells nothing.
    return _CODE_FLOW.send(request, form.cleaned_data["email"])


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def ask_code(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return shortcuts.redirect_to_next(request)
    return _CODE_FLOW.check(request, _sign_in)


def _sign_in(request: HttpRequest, email: str) -> HttpResponse:
    """Only now, to someone who reads that address, may we say why it cannot sign in."""
    try:
        player = players.get_or_create_verified(email, link_key=shortcuts.next_link_key(request))
    except admission.NotInvitedError as error:
        context = {
            "email": email,
            "again": shortcuts.url_with_next(request, "account_login"),
            "used_up": error if isinstance(error, admission.LinkUsedUpError) else None,
        }
        return render(request, "accounts/sign_in/not_invited.html", context, status=403)
    if not player.is_active:
        reason = "This account is barred. Ask the people who run this site."
        return _CODE_FLOW.start_again(request, reason)
    auth.login(request, player)
    if player.chose_name:
        return shortcuts.redirect_to_next(request)
    return redirect(shortcuts.url_with_next(request, "account_name"))


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def ask_name(request: HttpRequest) -> HttpResponse:
    player = shortcuts.current_player(request)
    if player.chose_name or player.name_locked:
        return shortcuts.redirect_to_next(request)
    guess = "" if player.is_owner else players.suggested_name(player)
    form = NameForm(shortcuts.post_data(request), initial={"name": guess})
    if not form.is_valid():
        form.fields["name"].widget.attrs["autofocus"] = True
        return render(request, "accounts/sign_in/name.html", {"form": form})
    players.rename(player, form.cleaned_data["name"])
    return shortcuts.redirect_to_next(request)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def sign_out(request: HttpRequest) -> HttpResponse:
    has_mailbox = owner.can_open_mailbox(request)
    if request.method == "POST":
        # The mailbox holds everyone's codes, so it stays open only when that is asked for.
        if has_mailbox and "keep_mailbox" in request.POST:
            owner.switch_player(request)
            return redirect(shortcuts.url_with_next(request, "account_login"))
        auth.logout(request)
    elif request.user.is_authenticated or has_mailbox:
        link = "" if has_mailbox else private_links.link(shortcuts.current_player(request))
        return render(request, "accounts/sign_in/logout.html", {"private_link": link})
    return shortcuts.redirect_to_next(request)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def by_private_link(request: HttpRequest) -> HttpResponse:
    """Only the page's button signs in: a chat app opens every link that is pasted into it."""
    holder = private_links.holder(request.GET.get("key", ""))
    if holder and holder.is_barred:
        return barred_page(request)
    if holder and request.method == "POST":
        auth.login(request, holder)
        return shortcuts.redirect_to_next(request)
    status = 200 if holder else 403
    return render(request, "accounts/sign_in/private_link.html", {"holder": holder}, status=status)


@require_GET
@never_cache
def by_owner_link(request: HttpRequest) -> HttpResponse:
    """The link that `rally serve` prints."""
    # A second click, in the browser that used the link up, is no error.
    already = getattr(request.user, "is_owner", False)
    if owner.sign_in(request, request.GET.get("key", "")) or already:
        return redirect("home")
    context = {"hours": owner.LINK_HOURS}
    return render(request, "accounts/sign_in/bad_owner_link.html", context, status=403)


@never_cache
def for_admin(request: HttpRequest) -> HttpResponse:
    target = shortcuts.next_url(request) or reverse("admin:index")
    if not request.user.is_authenticated:
        return redirect(reverse("account_login", query={"next": target}))
    if not shortcuts.current_player(request).is_staff:
        raise PermissionDenied("The admin pages are for staff.")
    return HttpResponseRedirect(target)
