"""Static files under hashed names, so that browsers can keep them for good."""

from typing import IO, Any

from django.core.files.base import ContentFile
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    max_post_process_passes = 10  # One for each level of imports.

    def _save(self, name: str, content: IO[Any]) -> str:
        """Our scripts leave without their comments, which hold all their types."""
        if name.startswith("js/") and name.endswith(".js"):
            content.seek(0)
            content = ContentFile(jsmin(content.read()))
        return str(super()._save(name, content))

    def stored_name(self, name: str) -> str:
        # Only a server collects the files. A shell or a test can still render a page.
        return str(super().stored_name(name)) if self.hashed_files else name
