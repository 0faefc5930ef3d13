"""What Vapi, Retell and ElevenLabs send and expect. There is a module for each, and no I/O."""

from typing import Any

from regulars_service.domain.connection import Platform
from regulars_service.domain.errors import BadInput
from regulars_service.platforms.elevenlabs import ElevenLabs
from regulars_service.platforms.events import Adapter, Report
from regulars_service.platforms.retell import Retell
from regulars_service.platforms.vapi import Vapi

ADAPTERS: dict[Platform, Adapter] = {
    Platform.VAPI: Vapi(),
    Platform.RETELL: Retell(),
    Platform.ELEVENLABS: ElevenLabs(),
}


def exported_call(record: dict[str, Any]) -> tuple[Platform, Report]:
    for platform, adapter in ADAPTERS.items():
        if report := adapter.exported(record):
            return platform, report
    raise BadInput("record", "is not a call of Vapi, Retell or ElevenLabs")
