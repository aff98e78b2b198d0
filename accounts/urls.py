from django.urls import path

from accounts.views import blocking, profile, sign_in, themes

urlpatterns = [
    path("sign-in/", sign_in.ask_address, name="account_login"),
    path("sign-in/code/", sign_in.ask_code, name="account_confirm_login_code"),
    path("sign-in/name/", sign_in.ask_name, name="account_name"),
    path("sign-in/owner/", sign_in.by_owner_link, name="owner_sign_in"),
    path("sign-in/link/", sign_in.by_private_link, name="private_sign_in"),
    path("sign-out/", sign_in.sign_out, name="account_logout"),
    path("profile/", profile.profile, name="profile"),
    path("profile/code/", profile.confirm_address, name="confirm_address"),
    path("players/<int:pk>/block/", blocking.block, name="block_player"),
    path("theme/", themes.choose, name="theme"),
]
