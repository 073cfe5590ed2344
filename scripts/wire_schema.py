"""Print the JSON Schema from which the page's types are generated."""

import json

from pydantic.json_schema import GenerateJsonSchema

from mousecat.daemon.wire import Wire


class WithoutFieldTitles(GenerateJsonSchema):
    """A title on a field would become a type alias of its own."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


schema = Wire.model_json_schema(mode="serialization", schema_generator=WithoutFieldTitles)
print(json.dumps(schema))
