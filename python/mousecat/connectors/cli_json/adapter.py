"""A manifest joined to its config entry, which turns a payload into a command."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic_core import to_json

from mousecat.connectors.cli_json import schemas
from mousecat.connectors.cli_json.credentials import holds_a_credential
from mousecat.connectors.cli_json.failures import misconfigured, not_run
from mousecat.connectors.cli_json.files import manifest_of, own_manifest
from mousecat.connectors.cli_json.manifest import CONFIRM, REQUEST, SETTINGS, Manifest, Operation
from mousecat.connectors.cli_json.pinning import Pin
from mousecat.connectors.cli_json.templates import UnfitValueError
from mousecat.connectors.config import ConnectorSettings
from mousecat.connectors.model import Capability
from mousecat.connectors.upstream.exchange import Fault
from mousecat.connectors.upstream.secrets import configured_variables
from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.models import Json

# Linux takes 128 KiB in one argument.
ARGUMENT_BYTES = 120 * limits.KIB

_CONFIRMATION = {
    "type": "boolean",
    "const": True,
    "description": "Says that a write is meant. It does not replace a grant or an approval.",
}
# No program starts on Windows without it.
_ALWAYS_ALLOWED = ("SYSTEMROOT",)


@dataclass(frozen=True)
class Command:
    """`request` describes it to the caller."""

    args: list[str]
    stdin: bytes
    request: Json


class Adapter:
    def __init__(self, settings: ConnectorSettings) -> None:
        """Raises a Refusal that names the config's key at fault."""
        self._settings = settings
        self.manifest = manifest_of(settings)
        self.pin = Pin.of(settings, self.manifest.executable.names)
        self._values = _setting_values(self.manifest, settings)
        self._operations = {each.id: each for each in self.manifest.capabilities}
        self.capabilities = [self._capability(each) for each in self.manifest.capabilities]

    def command(self, capability: Capability, payload: Json) -> Command:
        operation = self._operations[capability.id]
        if holds_a_credential(payload):
            reason = (
                "payload: a key or a value looks like a credential; those go in the environment"
            )
            raise not_run("secret-values-rejected", reason)
        # Models fill the fields that they have no use for with null.
        sent = {
            key: value for key, value in payload.items() if key != CONFIRM and value is not None
        }
        fields = operation.defaults | self._stand_ins(operation) | sent
        self._require_stand_ins(operation, fields)
        if misfit := schemas.misfit("payload", fields, _without_confirm(operation.input_schema)):
            raise not_run("payload-invalid", misfit)
        if operation.access != "read" and payload.get(CONFIRM) is not True:
            reason = f"payload: {operation.id} writes, so it needs {CONFIRM}: true"
            raise not_run("confirmation-required", reason)
        try:
            return self._filled(operation, fields)
        except UnfitValueError as error:
            raise not_run("payload-invalid", f"payload.{error}") from None

    def environment(self, inherited: Mapping[str, str]) -> dict[str, str]:
        allowed = [*self.manifest.allowed_env_keys, *_ALWAYS_ALLOWED]
        if others := sorted(self._settings.env.keys() - allowed):
            reason = f"env: the manifest's allowedEnvKeys do not include {', '.join(others)}"
            raise not_run("environment-key-rejected", reason)
        try:
            configured = configured_variables(self._settings, inherited)
        except Fault as fault:
            raise fault.error("env", "not-dispatched") from None
        passed = {name: inherited[name] for name in allowed if name in inherited}
        return passed | self.manifest.env | configured

    def _capability(self, operation: Operation) -> Capability:
        schema = _without_confirm(operation.input_schema)
        stood_in = self._stand_ins(operation)
        required = [name for name in schema["required"] if name not in stood_in]
        if operation.access != "read":
            schema["properties"][CONFIRM] = _CONFIRMATION
            required.append(CONFIRM)
        is_marked = operation.id in self._settings.consequential
        return Capability(
            id=operation.id,
            label=operation.label or operation.id,
            description=operation.description,
            access="consequential-write" if is_marked else operation.access,
            input_schema={"type": "object", **schema, "required": required},
        )

    def _stand_ins(self, operation: Operation) -> Json:
        return {
            setting.default_for: self._values[SETTINGS + name]
            for name, setting in self.manifest.settings.items()
            if setting.default_for in operation.fields and SETTINGS + name in self._values
        }

    def _require_stand_ins(self, operation: Operation, fields: Json) -> None:
        needed = {*self.manifest.needed_by(operation), *operation.input_schema.get("required", ())}
        for name, setting in self.manifest.settings.items():
            if (field := setting.default_for) in needed and field not in fields:
                reason = f"payload: needs {field}, because the config has no {name}"
                raise not_run(f"{field}-required", reason)

    def _filled(self, operation: Operation, fields: Json) -> Command:
        # Only declared fields count, so that a payload cannot pose as a setting.
        values = {name: fields[name] for name in operation.fields if name in fields} | self._values
        method = path = None
        if operation.request:
            method, path = (
                operation.request.method.fill(values),
                operation.request.path.fill(values),
            )
            values |= {f"{REQUEST}method": method, f"{REQUEST}path": path}
        args: list[str] = []
        names: list[str] = []
        size = 0
        for group in self.manifest.groups_of(operation):
            for binding in group.bindings(values):
                for template in group.templates:
                    args.append(template.fill(binding))
                    size += len(args[-1].encode()) + 1
                names += group.field_names
                if size > ARGUMENT_BYTES:
                    reason = f"payload: makes more than {ARGUMENT_BYTES} bytes of arguments"
                    raise not_run("payload-invalid", reason)
        if operation.stdin:
            names += fields
        own = (name for name in names if not name.startswith((SETTINGS, REQUEST)))
        request = {"method": method, "path": path, "fieldNames": list(dict.fromkeys(own))}
        return Command(args, to_json(fields) if operation.stdin else b"", request)


def with_manifest(settings: ConnectorSettings) -> ConnectorSettings:
    """Checked, and holding what its manifest file says now."""
    settings = settings.model_copy(update={"manifest": own_manifest(settings)})
    Adapter(settings)
    return settings


def _setting_values(manifest: Manifest, settings: ConnectorSettings) -> Json:
    needed = {name for each in manifest.capabilities for name in manifest.needed_by(each)}
    values = {}
    for name, setting in manifest.settings.items():
        value = settings.adapter_settings.get(name, setting.value_schema.get("default"))
        if value is None:
            if SETTINGS + name in needed:
                raise misconfigured(name, "is required")
        elif holds_a_credential(value):
            raise misconfigured(name, "looks like a credential, which belongs in the environment")
        elif misfit := schemas.misfit(name, value, setting.value_schema):
            raise Refusal("invalid-input", f"{misfit}.", field=name)
        else:
            values[SETTINGS + name] = value
    return values


def _without_confirm(schema: Json) -> Json:
    """That field is Mousecat's own, whether or not a manifest describes it."""
    properties = {k: v for k, v in schema.get("properties", {}).items() if k != CONFIRM}
    required = [name for name in schema.get("required", ()) if name != CONFIRM]
    return {**schema, "properties": properties, "required": required}
