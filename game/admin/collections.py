from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest

from game.admin.shared import DealsInSight, ModelAdmin, TabularInline
from game.curation import catalogue
from game.curation.storing import in_curators_sight
from game.models import Collection, CollectionEntry, Deal


class EntryInline(DealsInSight, TabularInline):
    model = CollectionEntry
    fields = ["position", "deal", "state"]
    readonly_fields = ["state"]
    extra = 0
    max_num = Collection.MOST_DEALS

    def state(self, entry: CollectionEntry) -> str:
        if not entry.pk:
            return ""
        return Deal.Visibility(entry.deal.state).label + (
            "" if entry.deal.is_open else ": not shown"
        )

    def get_queryset(self, request: HttpRequest) -> QuerySet[CollectionEntry]:
        return CollectionEntry.objects.filter(deal__in=in_curators_sight()).select_related("deal")


@admin.register(Collection)
class CollectionAdmin(ModelAdmin):
    inlines = [EntryInline]
    list_display = ["title", "rule", "deals", "is_listed", "position"]
    list_editable = ["is_listed", "position"]
    list_filter = ["rule", "is_listed"]
    search_fields = ["title", "description"]
    prepopulated_fields = {"slug": ["title"]}

    class Media:
        css = {"all": ["css/deals-admin.css"]}

    @admin.display(ordering="size")
    def deals(self, collection: Any) -> int:
        return int(collection.size)

    def get_view_on_site_url(self, obj: Collection | None = None) -> str | None:
        has_a_page = obj and catalogue.listed_collections(None).filter(pk=obj.pk).exists()
        return obj.get_absolute_url() if obj and has_a_page else None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Collection]:
        return Collection.objects.annotate(size=Count("entries")).order_by("position", "pk")
