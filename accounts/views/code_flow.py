"""The two steps by which a visitor proves an address: we mail a code, and they type it in.

The code waits in the session, so it works only in the browser that asked for it.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypedDict

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.auth import codes
from accounts.forms import CodeForm
from accounts.views import shortcuts


class _Pending(TypedDict):
    email: str
    code: str
    expires: float


@dataclass(frozen=True, kw_only=True)
class CodeFlow:
    """One use of mailed codes. A code that was sent for one is no good for another."""

    purpose: codes.Purpose
    session_key: str
    address_page: str  # URL name of the page that asks for the address
    code_page: str  # URL name of the page that asks for the code
    button: str
    expired_message: str
    too_many_tries_message: str

    def send(self, request: HttpRequest, email: str) -> HttpResponse:
        pending = self._pending(request)
        # Asking again repeats the code, so that a slow first mail is still good when it comes.
        code = pending["code"] if pending and pending["email"] == email else ""
        if not codes.may_send(request, email):
            return self._rate_limited(request, has_code=bool(code))
        if code:
            messages.success(request, "The code is on its way again.")
        code = code or codes.generate()
        request.session[self.session_key] = _Pending(email=email, code=code, expires=codes.expiry())
        codes.send(email=email, code=code, purpose=self.purpose)
        return redirect(shortcuts.url_with_next(request, self.code_page))

    def check(
        self, request: HttpRequest, on_success: Callable[[HttpRequest, str], HttpResponse]
    ) -> HttpResponse:
        """Ask for the code. Once it is right, use it up and call `on_success` with the address."""
        pending = self._pending(request)
        if pending is None:
            return self.start_again(request, self.expired_message)
        email = pending["email"]
        form = CodeForm(shortcuts.post_data(request), expected=pending["code"])
        if form.is_bound and not codes.may_try(email, pending["code"]):
            return self.start_again(request, self.too_many_tries_message)
        if not form.is_valid():
            start = shortcuts.url_with_next(request, self.address_page)
            context = {"form": form, "email": email, "title": self.button, "start": start}
            return render(request, "accounts/sign_in/code.html", context)
        del request.session[self.session_key]
        return on_success(request, email)

    def start_again(self, request: HttpRequest, reason: str) -> HttpResponse:
        request.session.pop(self.session_key, None)
        messages.error(request, reason)
        return redirect(shortcuts.url_with_next(request, self.address_page))

    def _pending(self, request: HttpRequest) -> _Pending | None:
        pending: _Pending | None = request.session.get(self.session_key)
        return pending if pending and time.time() < pending["expires"] else None

    def _rate_limited(self, request: HttpRequest, *, has_code: bool) -> HttpResponse:
        minutes = codes.minutes_to_wait(request)
        back = shortcuts.url_with_next(request, self.code_page if has_code else self.address_page)
        context = {"minutes": minutes, "back": back, "has_code": has_code}
        response = render(request, "accounts/sign_in/slow_down.html", context, status=429)
        response["Retry-After"] = minutes * 60
        return response
