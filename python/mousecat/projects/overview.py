"""The projects as the operator finds them: registered, only seen in questions, or none."""

from mousecat.access.model import project_key
from mousecat.projects.model import Group, Surface
from mousecat.projects.places import Places, Scope
from mousecat.projects.service import Projects
from mousecat.projects.wire import Node, NodeKind, Overview


async def overview(projects: Projects) -> Overview:
    places = await projects.work.places(projects.surfaces())
    surfaces = [_surface_node(projects, places, surface) for surface in projects.surfaces()]
    groups = [_group_node(projects, places, group) for group in projects.groups()]
    unassigned = Node(kind="unassigned", id="none", label="No project")
    return Overview(nodes=[*groups, *surfaces, *_seen_nodes(projects, places), unassigned])


async def scope_of(projects: Projects, kind: NodeKind, id: str) -> Scope:
    places = await projects.work.places(projects.surfaces())
    match kind:
        case "surface":
            return places.scope([projects.surface(id).value.project_ref])
        case "group":
            return places.scope(refs_of(projects, projects.group(id).value))
        case "seen":
            return places.scope([id])
        case "unassigned":
            return places.unassigned()


def refs_of(projects: Projects, group: Group) -> list[str]:
    everything = [group, *(record.value for record in projects.beneath(group))]
    return [each.project_ref for each in everything if each.project_ref]


def _surface_node(projects: Projects, places: Places, surface: Surface) -> Node:
    node = Node(
        kind="surface",
        id=surface.surface_id,
        label=surface.surface_id,
        root=surface.root,
        readable=projects.may_read(surface),
        surfaces=list(
            dict.fromkeys([surface.surface_id, *_ids_named(places, surface.project_ref)])
        ),
    )
    return _with_work(node, places, [surface.project_ref])


def _group_node(projects: Projects, places: Places, group: Group) -> Node:
    present = [id for id in group.member_surface_ids if projects.member(id)]
    node = Node(
        kind="group",
        id=group.group_id,
        label=group.label,
        members=present,
        surfaces=_ids_named(places, group.project_ref),
        missing=[id for id in group.member_surface_ids if id not in present],
    )
    return _with_work(node, places, refs_of(projects, group))


def _seen_nodes(projects: Projects, places: Places) -> list[Node]:
    registered = projects.everything()
    claimed = places.scope(each.project_ref for each in registered if each.project_ref).places
    nodes: dict[str, Node] = {}
    for place, project in places.projects.items():
        key = project_key(project.ref)
        if place not in claimed and (key not in nodes or project.root):
            label = project.ref.strip().removeprefix("project:")
            node = Node(kind="seen", id=key, label=label, root=project.root)
            nodes[key] = _with_work(node, places, [key])
    return [nodes[key] for key in sorted(nodes)]


def _ids_named(places: Places, ref: str | None) -> list[str]:
    return [surface.surface_id for surface in places.surfaces_named(ref)]


def _with_work(node: Node, places: Places, refs: list[str]) -> Node:
    scope = places.scope(refs)
    found = [places.projects[place] for place in sorted(scope.places)]
    keys = dict.fromkeys(map(project_key, refs))
    return node.model_copy(
        update={"refs": list(keys), "places": found, "interaction_ids": sorted(scope.added)}
    )
