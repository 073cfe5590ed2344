"""The operator's side of the port. A route needs the operator unless it is listed as public."""

import logging
from collections.abc import Callable
from typing import NoReturn

from pydantic import Field
from quart import Response, request
from quart.routing import QuartRule
from quart_trio import QuartTrio
from werkzeug.exceptions import HTTPException

from mousecat.access.routes import access_routes
from mousecat.activity.routes import activity_routes
from mousecat.approvals.routes import approval_routes
from mousecat.archive.routes import archive_routes
from mousecat.bulletin.routes import bulletin_routes
from mousecat.checks.routes import check_routes
from mousecat.connectors.routes import connector_routes
from mousecat.core import limits
from mousecat.core.clock import timestamp
from mousecat.core.errors import Refusal
from mousecat.core.http import ERROR_SCHEMA, bearer_token, json_response
from mousecat.core.inputs import Input, parse
from mousecat.daemon.live import serve_page
from mousecat.daemon.page import page_routes
from mousecat.daemon.status import operator_status
from mousecat.daemon.workspace import Workspace
from mousecat.execution.policies.routes import policy_routes
from mousecat.feeds.folder.callers import Callers
from mousecat.feeds.folder.routes import NATIVE_VIEW_ENDPOINTS, native_view_routes
from mousecat.feeds.routes import feed_routes
from mousecat.graphs.routes import graphs_routes
from mousecat.history.files.routes import file_routes
from mousecat.history.routes import history_routes
from mousecat.notifications.routes import notification_routes
from mousecat.precedents.routes import precedent_routes
from mousecat.projects.routes import project_routes
from mousecat.prompts.routes import prompt_routes
from mousecat.questions.routes import question_routes, snapshot_widget
from mousecat.registry.routes import registry_routes
from mousecat.workbench.apps.routes import app_routes
from mousecat.workbench.routes import workbench_routes
from mousecat.worlds.routes import world_routes

log = logging.getLogger(__name__)

PUBLIC_ENDPOINTS = {"page.index", "page.asset", "access.sign_in", "snapshot"}
# These check a host's token themselves.
HOST_ENDPOINTS = {"prompts.hook", *NATIVE_VIEW_ENDPOINTS}

_SNAPSHOT_SCHEMA = "mousecat.operator-snapshot/2"
_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "manifest-src 'self'; worker-src 'self'; require-trusted-types-for 'script'; "
        "trusted-types layout-worker"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class _SnapshotQuery(Input):
    limit: int = Field(50, ge=1, le=1000)


class _MatchOnlyRule(QuartRule):
    """Werkzeug compiles two URL builders for each route, which is a twentieth of start-up."""

    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., NoReturn]:
        return _refuse_to_build


def _refuse_to_build(*arguments: object, **values: object) -> NoReturn:
    raise NotImplementedError("Mousecat builds no URL from a route")


def web_app(workspace: Workspace, url: str) -> QuartTrio:
    app = QuartTrio(__name__, static_folder=None)
    app.url_rule_class = _MatchOnlyRule
    app.config["MAX_CONTENT_LENGTH"] = limits.BODY_BYTES
    app.config["PROVIDE_AUTOMATIC_OPTIONS"] = False
    app.register_blueprint(page_routes())
    upstreams = workspace.connectors.directory.upstreams
    app.register_blueprint(access_routes(workspace.operator, workspace.hosts, upstreams, url))
    app.register_blueprint(approval_routes(workspace.approvals, workspace.store))
    app.register_blueprint(connector_routes(workspace.connectors))
    app.register_blueprint(workbench_routes(workspace.workbenches))
    app.register_blueprint(app_routes(workspace.apps.pairings))
    verifier = workspace.verifier
    app.register_blueprint(check_routes(verifier))
    app.register_blueprint(policy_routes(workspace.executions.policies, verifier.receipts))
    app.register_blueprint(question_routes(workspace.questions))
    app.register_blueprint(project_routes(workspace.projects))
    app.register_blueprint(history_routes(workspace.history))
    app.register_blueprint(file_routes(workspace.files))
    app.register_blueprint(precedent_routes(workspace.precedents))
    app.register_blueprint(registry_routes(workspace.registry))
    app.register_blueprint(activity_routes(workspace.activity))
    app.register_blueprint(bulletin_routes(workspace.bulletin))
    app.register_blueprint(graphs_routes(workspace.graphs))
    app.register_blueprint(world_routes(workspace.projects))
    app.register_blueprint(archive_routes(workspace.questions, workspace.bulletin.ledger))
    app.register_blueprint(feed_routes(workspace.feeds))
    callers = Callers(workspace.operator, workspace.hosts, workspace.approvals.consent)
    app.register_blueprint(native_view_routes(workspace.feeds, workspace.store, callers))
    app.register_blueprint(notification_routes(workspace.notifications))
    app.register_blueprint(prompt_routes(workspace.prompts, workspace.hosts))
    app.register_error_handler(Exception, _failure)
    app.after_request(_add_security_headers)

    @app.before_request
    async def require_operator() -> None:
        if request.endpoint not in (None, *PUBLIC_ENDPOINTS, *HOST_ENDPOINTS):
            _check_operator(workspace)

    @app.get("/api/snapshot")
    async def snapshot() -> Response:
        if not workspace.operator.recognises(_presented_token()):
            if token := _presented_token():
                workspace.hosts.authenticate(token)
            return json_response({"schema": _SNAPSHOT_SCHEMA, "status": {"ok": True}})
        limit = parse(_SnapshotQuery, request.args.to_dict()).limit
        status = operator_status(workspace, url)
        return json_response(
            {
                "schema": _SNAPSHOT_SCHEMA,
                "capturedAt": timestamp(),
                "status": {**status, **status["config"]},
                "widget": snapshot_widget(workspace.questions, limit),
            }
        )

    @app.get("/api/status")
    async def status() -> Response:
        return json_response(operator_status(workspace, url))

    @app.post("/api/stop")
    async def stop() -> Response:
        workspace.stop_requested.set()
        return json_response({"ok": True})

    @app.websocket("/api/live")
    async def live() -> None:
        await serve_page(workspace)

    return app


def _presented_token() -> str | None:
    return bearer_token(request.headers.get("Authorization"))


def _check_operator(workspace: Workspace) -> None:
    if not workspace.operator.recognises(_presented_token()):
        message = "Only the operator may do this. Run `mousecatd open` to sign a browser in."
        raise Refusal("operator-required", message, http_status=401)


async def _add_security_headers(response: Response) -> Response:
    response.headers.extend(_SECURITY_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


async def _failure(error: Exception) -> Response:
    if isinstance(error, Refusal):
        refusal = error
    elif isinstance(error, HTTPException):
        code = error.name.lower().replace(" ", "-")
        refusal = Refusal(code, error.description or error.name, http_status=error.code or 500)
    else:
        log.error("The route %s failed", request.endpoint, exc_info=error)
        message = "Mousecat failed on this request; see its log."
        refusal = Refusal("internal-error", message, http_status=500)
    return json_response(refusal.to_json(ERROR_SCHEMA), refusal.http_status)
