"""Writes the OpenAPI description from the protos' descriptors, with their comments.

`make stubs` runs it: `python -m regulars_service.api.http.openapi DESCRIPTOR_SET`.
"""

import json
import sys
from pathlib import Path
from typing import Any

from google.protobuf.descriptor_pb2 import (
    DescriptorProto,
    FieldDescriptorProto,
    FileDescriptorProto,
    FileDescriptorSet,
    MethodDescriptorProto,
    ServiceDescriptorProto,
)

Schema = dict[str, Any]

_ABOUT = """Caller memory for voice agents. Each RPC is a POST in the Connect protocol.
A field may also be sent under its snake_case name.
A response leaves out the fields that have their defaults."""
_Field = FieldDescriptorProto
_SCALARS: dict[int, Schema] = {
    _Field.TYPE_BOOL: {"type": "boolean"},
    _Field.TYPE_STRING: {"type": "string"},
    _Field.TYPE_FLOAT: {"type": "number", "format": "float"},
    _Field.TYPE_DOUBLE: {"type": "number", "format": "double"},
    _Field.TYPE_INT32: {"type": "integer", "format": "int32"},
    # A response has it as a string, since JSON numbers have only 53 bits.
    _Field.TYPE_INT64: {"type": ["string", "integer"], "format": "int64"},
}
_WELL_KNOWN: dict[str, Schema] = {
    ".google.protobuf.Timestamp": {"type": "string", "format": "date-time"},
    ".google.protobuf.Duration": {"type": "string", "pattern": r"^-?\d+(\.\d+)?s$"},
}
_ERROR: Schema = {
    "type": "object",
    "required": ["code", "message"],
    "properties": {
        "code": {"type": "string", "description": "The gRPC status, in lower case."},
        "message": {"type": "string"},
        "details": {
            "type": "array",
            "items": {"type": "object"},
            "description": "A google.rpc.ErrorInfo, whose `debug.reason` is an ErrorReason.",
        },
    },
}


class _File:
    """One proto file, from which OpenAPI schemas and paths are made.

    Its comments are found by a path of field numbers and indexes, as in descriptor.proto.
    """

    def __init__(self, file: FileDescriptorProto) -> None:
        self._file = file
        self._comments = {
            tuple(each.path): " ".join(each.leading_comments.split())
            for each in file.source_code_info.location
        }

    def schemas(self) -> dict[str, Schema]:
        file, schemas = self._file, {}
        for place, message in enumerate(file.message_type):
            schemas[message.name] = self._message(message, file.MESSAGE_TYPE_FIELD_NUMBER, place)
        for place, enum in enumerate(file.enum_type):
            path = file.ENUM_TYPE_FIELD_NUMBER, place
            values = (
                f"- {value.name}: {self._comments[*path, enum.VALUE_FIELD_NUMBER, at]}"
                for at, value in enumerate(enum.value)
            )
            schemas[enum.name] = {
                "type": "string",
                "enum": [value.name for value in enum.value],
                "description": "\n".join([self._comments[path], "", *values]),
            }
        return schemas

    def paths(self) -> dict[str, Schema]:
        file, methods = self._file, ServiceDescriptorProto.METHOD_FIELD_NUMBER
        return {
            f"/{file.package}.{service.name}/{method.name}": _operation(
                service.name, method, self._comments[file.SERVICE_FIELD_NUMBER, place, methods, at]
            )
            for place, service in enumerate(file.service)
            for at, method in enumerate(service.method)
        }

    def _message(self, message: DescriptorProto, *path: int) -> Schema:
        properties = {
            field.json_name: _field(field)
            | {"description": self._comments[*path, message.FIELD_FIELD_NUMBER, place]}
            for place, field in enumerate(message.field)
        }
        return {"type": "object", "description": self._comments[path], "properties": properties}


def _field(field: FieldDescriptorProto) -> Schema:
    one = _reference(field.type_name) if field.type_name else _SCALARS[field.type]
    return {"type": "array", "items": one} if field.label == field.LABEL_REPEATED else one


def _reference(name: str) -> Schema:
    return _WELL_KNOWN.get(name) or {"$ref": f"#/components/schemas/{name.rpartition('.')[2]}"}


def _operation(service: str, method: MethodDescriptorProto, description: str) -> Schema:
    media_type, answer = "application/json", "The answer."
    if method.server_streaming:
        media_type = "application/connect+json"
        answer = "A stream. Each message, like the request, follows a flag byte and its length."
    responses = {
        "200": {"description": answer, "content": _content(media_type, method.output_type)},
        "default": {"description": "A refusal.", "content": _content("application/json", "Error")},
    }
    operation = {
        "operationId": method.name,
        "tags": [service],
        "description": description,
        "requestBody": {"required": True, "content": _content(media_type, method.input_type)},
        "responses": responses,
    }
    return {"post": operation}


def _content(media_type: str, name: str) -> Schema:
    return {media_type: {"schema": _reference(name)}}


def described(descriptors: FileDescriptorSet) -> Schema:
    files = [_File(file) for file in descriptors.file]
    schemas = {name: schema for file in files for name, schema in file.schemas().items()}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Regulars", "version": "v1", "description": _ABOUT.replace("\n", " ")},
        "security": [{"key": []}],
        "paths": {path: item for file in files for path, item in file.paths().items()},
        "components": {
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
            "schemas": schemas | {"Error": _ERROR},
        },
    }


if __name__ == "__main__":
    read = FileDescriptorSet.FromString(Path(sys.argv[1]).read_bytes())
    print(json.dumps(described(read), indent=1))
