"""Stand-ins for real services, each a `ScriptedModel.default` that wraps a good reply's text."""

from tests.support.scripted_model import Reply


def error(status, message, headers=None, **fields):
    return Reply(
        status=status, headers=headers or {}, body={"error": {"message": message, **fields}}
    )


def prompt_tokens(request):
    prompt = request.body.get("system", "") + "".join(
        m["content"] for m in request.body["messages"]
    )
    return len(prompt) // 4


def openai_reasoning(text):
    """It thinks its whole limit away unless told not to."""

    def answer(request):
        if "max_tokens" in request.body:
            message = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."
            return error(400, message, param="max_tokens", code="unsupported_parameter")
        is_brief = request.body.get("reasoning_effort") == "low"
        return Reply(text) if is_brief else Reply("", finish="length")

    return answer


def claude(text, *, thinks):
    def answer(request):
        effort = request.body.get("output_config", {}).get("effort")
        if effort and not thinks:
            message = "This model does not support the effort parameter."
            return error(400, message, type="invalid_request_error")
        return Reply("", finish="length") if thinks and effort != "low" else Reply(text)

    return answer


def gemini(text):
    message = 'Invalid JSON payload received. Unknown name "store": Cannot find field.'
    body = [{"error": {"code": 400, "message": message, "status": "INVALID_ARGUMENT"}}]
    return lambda request: Reply(status=400, body=body) if "store" in request.body else Reply(text)


def mistral(text):
    def answer(request):
        extra = request.body.keys() - {"model", "messages", "max_tokens", "response_format"}
        fault = {"type": "extra_forbidden", "msg": "Extra inputs are not permitted"}
        detail = [fault | {"loc": ["body", name], "input": request.body[name]} for name in extra]
        return Reply(status=422, body={"detail": detail}) if extra else Reply(text)

    return answer


def ollama(text, context=4096, kept=4096):
    """A model that can't think. Of a prompt longer than `context`, it reads `kept` tokens."""

    def answer(request):
        if "reasoning_effort" in request.body:
            return error(400, '"llama3.2" does not support thinking', type="api_error")
        tokens = prompt_tokens(request)
        return Reply(text, input_tokens=kept if tokens > context else tokens)

    return answer


def groq(text, tokens_a_minute):
    def answer(request):
        asked = prompt_tokens(request) + (request.limit or 0)
        message = (
            "Request too large for model `llama` on tokens per minute (TPM): "
            f"Limit {tokens_a_minute}, Requested {asked}, please reduce your message size."
        )
        if asked > tokens_a_minute:
            return error(413, message, {"Retry-After": "9"}, code="rate_limit_exceeded")
        return Reply(text)

    return answer


def vllm(text, context):
    def answer(request):
        prompt, limit = prompt_tokens(request), request.limit or 0
        message = (
            f"This model's maximum context length is {context} tokens. However, you requested "
            f"{prompt + limit} tokens ({prompt} in the messages, {limit} in the completion)."
        )
        return error(400, message) if prompt + limit > context else Reply(text)

    return answer


def azure(text, path, key):
    def answer(request):
        if request.path != path:
            return error(404, "Resource not found", code="404")
        if request.headers.get("api-key") != key:
            return error(401, "Access denied due to invalid subscription key.", code="401")
        return Reply(text)

    return answer


AZURE_FILTER = error(
    400,
    "The response was filtered due to the prompt triggering Azure OpenAI's content management "
    "policy.",
    param="prompt",
    code="content_filter",
    innererror={"code": "ResponsibleAIPolicyViolation"},
)


def openrouter_error(code, message, *, midway=False, **fields):
    fault = {"error": {"code": code, "message": message, **fields}}
    choice = {"message": {"content": '{"operations": []}'}, "finish_reason": "error", **fault}
    return Reply(body={"choices": [choice]} if midway else fault)
