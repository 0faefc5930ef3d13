"""What a scripted voice agent's model says next, and what it was shown."""

from collections import deque

SYSTEM_PROMPT = "You are the receptionist. Our doctors are Dr. Vega and Dr. Osei."
# Replies: one that calls the agent's only tool, and one that stops mid-sentence until interrupted.
TOOL = "sign_in"
RAMBLE = "Let me list our opening hours"


class Script:
    def __init__(self):
        self.replies = deque()
        # Each prompt is a list of (role, text).
        self.prompts = []
        # The same prompts as LiveKit holds them.
        self.contexts = []
        # What the tool does with the call.
        self.tool = lambda call: call.verify(signed_in=True)

    def answer(self, prompt):
        self.prompts.append(prompt)
        return self.replies.popleft() if self.replies else "Noted."

    @property
    def blocks(self):
        """The memory blocks of the latest prompt."""
        return [text for _, text in self.prompts[-1] if "<caller_memory>" in text]
