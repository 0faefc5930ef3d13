"""Speaks the callers of goldens files with Piper, and writes what Whisper hears as new files.

It needs `pip install piper-tts scipy torch transformers pyyaml`. See docs/reader.md.
"""

import argparse
from itertools import cycle
from pathlib import Path

import numpy as np
import yaml
from huggingface_hub import hf_hub_download
from piper import PiperVoice
from scipy.signal import resample_poly
from transformers import WhisperForConditionalGeneration, WhisperProcessor

VOICES = (
    "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "en/en_US/john/medium/en_US-john-medium.onnx",
)
RECOGNISER = "openai/whisper-base"
PHONE_RATE = 8_000


def load_voice(name):
    paths = [hf_hub_download("rhasspy/piper-voices", name + ending) for ending in ("", ".json")]
    return PiperVoice.load(*paths)


def spoken(voice, text):
    """At Whisper's rate, with no more bandwidth than a phone line has."""
    audio = np.concatenate([chunk.audio_float_array for chunk in voice.synthesize(text)])
    return resample_poly(resample_poly(audio, PHONE_RATE, voice.config.sample_rate), 2, 1)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.speech", description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--calls", type=int, default=2, help="how many of each file")
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    voices = cycle([load_voice(name) for name in VOICES])
    processor = WhisperProcessor.from_pretrained(RECOGNISER)
    recogniser = WhisperForConditionalGeneration.from_pretrained(RECOGNISER)
    for file in options.files:
        goldens = yaml.safe_load(file.read_text())
        del goldens["extraction"][options.calls :]
        for call, voice in zip(goldens["extraction"], voices, strict=False):
            turns = [turn for turn in call["turns"] if "caller" in turn]
            audio = [spoken(voice, turn["caller"]) for turn in turns]
            features = processor(audio, sampling_rate=2 * PHONE_RATE, return_tensors="pt")
            tokens = recogniser.generate(**features, language="en", max_new_tokens=120)
            heard = processor.batch_decode(tokens, skip_special_tokens=True)
            for turn, text in zip(turns, heard, strict=True):
                turn["caller"] = text.strip() or "..."
        (options.out / file.name).write_text(yaml.safe_dump(goldens, allow_unicode=True))


if __name__ == "__main__":
    main()
