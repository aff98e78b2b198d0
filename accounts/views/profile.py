"""A player's own page: name, addresses and ways to sign in."""

from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import players
from accounts.auth import api_tokens, guests, private_links
from accounts.forms import AddressForm, NameForm
from accounts.models import Player
from accounts.views import shortcuts
from accounts.views.code_flow import CodeFlow
from mailroom.consent import bounce_status, opt_outs
from mailroom.models import Trouble

_CODE_FLOW = CodeFlow(
    purpose="add_address",
    session_key="rally_new_address",
    address_page="profile",
    code_page="confirm_address",
    button="Add address",
    expired_message="That code has expired. Add the address again for a new one.",
    too_many_tries_message="That code was tried too many times. Add the address again.",
)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def profile(request: HttpRequest) -> HttpResponse:
    """Every form on the page posts here, so that signing in again can come back to it."""
    action = _ACTIONS.get(request.POST.get("action", ""))
    return action(request, shortcuts.current_player(request)) if action else _page(request)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def confirm_address(request: HttpRequest) -> HttpResponse:
    return _CODE_FLOW.check(request, _add_proven_address)


def _add_proven_address(request: HttpRequest, email: str) -> HttpResponse:
    player = shortcuts.current_player(request)
    if players.add_address(player, email):
        return _succeed(request, f"Added {email}.")
    # Only now, to someone who reads that address, may we say that it has an account.
    if player.is_guest and (account := players.find(email)):
        return _merge(request, player, account)
    return _fail(request, f"{email} has its own account. Sign out, then sign in with it.")


def _merge(request: HttpRequest, guest: Player, account: Player) -> HttpResponse:
    try:
        guests.merge(guest, account)
    except guests.GuestError as error:
        return _fail(request, str(error))
    auth.login(request, account)
    return _succeed(request, f"You are signed in as {account.name}, and your games came with you.")


def _page(request: HttpRequest, **context: Any) -> HttpResponse:
    player = shortcuts.current_player(request)
    defaults = {
        "name_form": NameForm(initial={"name": player.name}),
        "address_form": AddressForm(),
        "addresses": players.addresses(player),
        "trusted_senders": player.trusted_senders.all(),
        "blocks": player.blocks.select_related("blocked").order_by("-created"),
        "new_token": "",
        "private_link": private_links.link(player),
        "tokens": player.api_tokens.all(),
    }
    return render(request, "accounts/profile.html", defaults | context)


def _rename(request: HttpRequest, player: Player) -> HttpResponse:
    form = NameForm(request.POST)
    if not form.is_valid():
        return _page(request, name_form=form)
    try:
        players.rename(player, form.cleaned_data["name"])
    except players.NameLockedError as error:
        return _fail(request, str(error))
    return _succeed(request, "Your name is saved.")


def _add_address(request: HttpRequest, player: Player) -> HttpResponse:
    form = AddressForm(request.POST)
    if not form.is_valid():
        return _page(request, address_form=form)
    email = form.cleaned_data["email"]
    if players.owns_address(player, email):
        return _succeed(request, f"{email} is already one of your addresses.")
    return _CODE_FLOW.send(request, email)


def _use_address(request: HttpRequest, player: Player) -> HttpResponse:
    email = _chosen_address(request)
    if not players.set_primary_address(player, email):
        return _fail(request, "That is not one of your addresses. Add it first.")
    text = f"Your mail now goes to {email}."
    off = [what for topic, what in opt_outs.TOPICS.items() if opt_outs.is_stopped(email, topic)]
    if off:
        text += f" Still turned off: {' and '.join(off)}."
    return _succeed(request, text)


def _remove_address(request: HttpRequest, player: Player) -> HttpResponse:
    email = _chosen_address(request)
    if not players.remove_address(player, email):
        return _fail(request, "Only a spare address of yours can be removed.")
    return _succeed(request, f"Removed {email}.")


def _remove_sender(request: HttpRequest, player: Player) -> HttpResponse:
    for sender in player.trusted_senders.all():
        if str(sender.pk) == request.POST.get("sender"):
            sender.delete()
            return _succeed(request, f"Replies from {sender} will be held until you confirm them.")
    return _fail(request, "You trust no such sender. It may have been removed already.")


def _retry_mail(request: HttpRequest, player: Player) -> HttpResponse:
    email = player.email
    found = bounce_status.of(email)
    if found and found.kind == Trouble.Kind.COMPLAINT:
        opt_outs.resume(email, "games")
    bounce_status.clear(email)
    return _succeed(request, f"Your next mail will go to {email}. If it fails, we will say so.")


def _replace_link(request: HttpRequest, player: Player) -> HttpResponse:
    private_links.replace(player)
    auth.update_session_auth_hash(request, player)
    ended = private_links.replaced.send(Player, request=request, player=player)
    text = "The old link no longer works, and your other devices are signed out."
    # Whoever had the link could have made one.
    if player.api_tokens.all().delete()[0]:
        text += " Your API tokens are revoked."
    return _succeed(request, " ".join([text, *(str(told) for _, told in ended if told)]))


def _make_token(request: HttpRequest, player: Player) -> HttpResponse:
    if player.api_tokens.count() >= api_tokens.MAX_PER_PLAYER:
        return _fail(request, f"You can keep {api_tokens.MAX_PER_PLAYER} tokens. Revoke one first.")
    # No redirect: the token would have to be stored somewhere to survive one.
    return _page(request, new_token=api_tokens.issue(player))


def _revoke_token(request: HttpRequest, player: Player) -> HttpResponse:
    for token in player.api_tokens.all():
        if str(token.pk) == request.POST.get("token"):
            token.delete()
            return _succeed(request, f"The token ending {token.ending} no longer works.")
    return _fail(request, "You have no such token. It may have been revoked already.")


_ACTIONS = {
    "rename": _rename,
    "add_address": _add_address,
    "use_address": _use_address,
    "remove_address": _remove_address,
    "remove_sender": _remove_sender,
    "retry_mail": _retry_mail,
    "replace_link": _replace_link,
    "make_token": _make_token,
    "revoke_token": _revoke_token,
}


def _chosen_address(request: HttpRequest) -> str:
    form = AddressForm(request.POST)
    return str(form.cleaned_data["email"]) if form.is_valid() else ""


def _succeed(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return shortcuts.redirect_to_next(request, "profile")


def _fail(request: HttpRequest, message: str) -> HttpResponse:
    messages.error(request, message)
    return redirect("profile")
