"""Putting two declarations of one folder together."""

from collections.abc import Iterable

from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.projects.model import DataSource, GoverningDocument, Surface
from mousecat.projects.names import id_from


def extended(
    surface: Surface, documents: Iterable[GoverningDocument], sources: Iterable[DataSource]
) -> Surface:
    """With those whose paths it lacks. A role or name that is taken gets a number."""
    all_documents = list(surface.governing_documents)
    all_sources = list(surface.data_sources)
    for document in documents:
        if document.path not in {each.path for each in all_documents}:
            role = id_from(document.role, "document", {each.role for each in all_documents})
            all_documents.append(document.model_copy(update={"role": role}))
    for source in sources:
        if source.path not in {each.path for each in all_sources}:
            name = id_from(source.name, "data", {each.name for each in all_sources})
            all_sources.append(source.model_copy(update={"name": name}))
    _check_count(len(all_documents), limits.DOCUMENTS_PER_PROJECT, "documents")
    _check_count(len(all_sources), limits.DATA_SOURCES_PER_PROJECT, "data sources")
    return surface.model_copy(
        update={"governing_documents": all_documents, "data_sources": all_sources}
    )


def narrowed(surface: Surface, paths: Iterable[str]) -> Surface:
    kept = set(paths)
    return surface.model_copy(
        update={
            "governing_documents": [d for d in surface.governing_documents if d.path in kept],
            "data_sources": [source for source in surface.data_sources if source.path in kept],
            "operator_paths": [path for path in surface.operator_paths if path in kept],
        }
    )


def _check_count(count: int, most: int, what: str) -> None:
    if count > most:
        message = f"The project would have {count} {what}; the limit is {most}. Declare a folder."
        raise Refusal("limit-exceeded", message)
