"""Changing a password, and resetting a forgotten one."""

from typing import Any

from django.conf import settings
from django.contrib.auth import views as auth_views
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.urls import reverse_lazy

from accounts import rate_limits, services
from accounts.backends import PLAYER_BACKEND
from accounts.forms import ChangePasswordForm, NewPasswordForm, ResetForm


class _Changed(SuccessMessageMixin):  # type: ignore[type-arg]
    success_url: Any = reverse_lazy("account")
    success_message = "Password changed. Your other devices are signed out."


# The templates have names of their own, or they would replace the admin's pages too.
class ChangePassword(_Changed, auth_views.PasswordChangeView):
    form_class = ChangePasswordForm
    template_name = "registration/change_password.html"


class AskForReset(auth_views.PasswordResetView):
    form_class = ResetForm
    template_name = "registration/reset_request.html"
    subject_template_name = "registration/reset_subject.txt"
    email_template_name = "registration/reset_mail.txt"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            mail_enabled=settings.MAIL_ENABLED, contact=settings.CONTACT, **kwargs
        )

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not settings.MAIL_ENABLED:
            return self.get(request)
        rate_limits.PASSWORD_RESETS.spend(rate_limits.client_address(request))
        return super().post(request, *args, **kwargs)


class ResetSent(auth_views.PasswordResetDoneView):
    template_name = "registration/reset_sent.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(contact=settings.CONTACT, **kwargs)


class Reset(_Changed, auth_views.PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "registration/reset_password.html"
    post_reset_login = True
    post_reset_login_backend = PLAYER_BACKEND

    def form_valid(self, form: NewPasswordForm) -> HttpResponse:
        services.forget_wrong_passwords(user=form.user)
        return super().form_valid(form)
