"""Every feature's service over one open store."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import trio

from mousecat.access.hosts import Hosts
from mousecat.access.operator import Operator
from mousecat.access.tokens import kept_token
from mousecat.activity.service import Activity
from mousecat.approvals.awaited import AwaitedCards
from mousecat.approvals.service import Approvals
from mousecat.bulletin.service import Bulletin
from mousecat.checks.receipts import Receipts
from mousecat.checks.service import Verifier
from mousecat.connectors.service import Connectors
from mousecat.core.attachments import Attachments
from mousecat.core.clock import timestamp
from mousecat.core.home import Home
from mousecat.core.pulse import Pulse
from mousecat.core.references import RECEIPT_KIND
from mousecat.core.store import Store
from mousecat.credentials.service import Credentials
from mousecat.daemon.config import Config
from mousecat.delegation.rows import rows_for as delegation_rows
from mousecat.delegation.service import Delegations
from mousecat.execution.recovery import recover
from mousecat.execution.service import Executions
from mousecat.feeds.folder.following import follow_registries
from mousecat.feeds.operations import Operations
from mousecat.feeds.service import FRAME_KIND, Feeds
from mousecat.graphs.service import Graphs
from mousecat.history.files.service import Files
from mousecat.history.service import History
from mousecat.notifications.desktop import Desktop
from mousecat.notifications.service import Notifications
from mousecat.precedents.service import Precedents
from mousecat.projects.service import Projects
from mousecat.prompts.service import Prompts
from mousecat.questions.service import Questions
from mousecat.queue.service import Queue
from mousecat.registry.service import Registry
from mousecat.sessions.service import Sessions
from mousecat.skills.service import Skills
from mousecat.workbench.apps.service import Apps
from mousecat.workbench.operating import Operating
from mousecat.workbench.service import Workbenches


@dataclass
class Workspace:
    home: Home
    config: Config
    store: Store
    operator: Operator
    hosts: Hosts
    approvals: Approvals
    connectors: Connectors
    workbenches: Workbenches
    operating: Operating
    apps: Apps
    questions: Questions
    prompts: Prompts
    projects: Projects
    bulletin: Bulletin
    graphs: Graphs
    history: History
    files: Files
    precedents: Precedents
    registry: Registry
    credentials: Credentials
    queue: Queue
    sessions: Sessions
    skills: Skills
    delegations: Delegations
    verifier: Verifier
    executions: Executions
    activity: Activity
    feeds: Feeds
    feed_operations: Operations
    notifications: Notifications
    # Tells every open page that there may be news.
    pulse: Pulse
    started_at: str = field(default_factory=timestamp)
    # A page resumes only within one run, because a restart forgets what was sensitive.
    run: str = field(default_factory=lambda: secrets.token_hex(8))
    open_pages: int = 0
    stop_requested: trio.Event = field(default_factory=trio.Event)
    is_stopping: bool = False

    def begin_to_stop(self) -> None:
        self.is_stopping = True
        self.prompts.close()
        self.questions.waiting.close()
        self.connectors.waiting.waits.close()
        self.delegations.running.waits.close()
        self.verifier.jobs.waits.close()
        self.feeds.stop()
        self.apps.pairings.end_all()
        self.pulse.fire()


@asynccontextmanager
async def open_workspace(home: Home, config: Config) -> AsyncIterator[Workspace]:
    """The caller must own the home."""
    async with Store.open(home.store) as store, trio.open_nursery() as nursery:
        pulse = Pulse()
        store.subscribe(lambda changes: pulse.fire())
        hosts = Hosts(store)
        await hosts.add_built_in(kept_token(home.local_token, "host"))
        nursery.start_soon(hosts.sightings.save_forever)
        attachments = Attachments(home.attachments)
        feeds = Feeds(nursery)
        nursery.start_soon(follow_registries, config.feed_registries(home), feeds, store)
        resolvers = {FRAME_KIND: feeds.resolve}
        receipts = Receipts(store)
        citable = {RECEIPT_KIND: lambda id: receipts.get(id) is not None}
        questions = await Questions.start(
            nursery, store, attachments, resolvers, config.capacity, pulse.fire, citable
        )
        prompts = Prompts(questions, pulse, config.capacity.parked_calls)
        await prompts.retire_those_left()
        approvals = Approvals(store, hosts)
        connectors = await Connectors.start(
            nursery, store, hosts, approvals, config.upstream_settings, pulse
        )
        projects = Projects(store, approvals, config.projects.roots)
        withheld = connectors.directory.token_variables
        verifier = Verifier(nursery, projects, receipts, connectors.waiting, withheld)
        await recover(store, home.executions)
        reviews = AwaitedCards(store, pulse)
        precedents = Precedents.start(nursery, store, home)
        registry = Registry(store)
        workbenches = Workbenches(registry)
        queue = Queue(questions)
        sessions = Sessions(questions, queue, delegation_rows)
        skills = Skills(questions, registry, sessions, precedents.annotate)
        yield Workspace(
            home=home,
            config=config,
            store=store,
            operator=Operator(store, kept_token(home.operator_key, "operator")),
            hosts=hosts,
            approvals=approvals,
            connectors=connectors,
            workbenches=workbenches,
            operating=Operating(workbenches, connectors, attachments),
            apps=Apps(nursery, store, connectors.audit, pulse),
            questions=questions,
            prompts=prompts,
            projects=projects,
            bulletin=Bulletin(store, projects, config.bulletin_capacity),
            graphs=Graphs.start(nursery, projects, home),
            history=History.start(nursery, store, home.indexes),
            files=Files.start(nursery, store, projects),
            precedents=precedents,
            registry=registry,
            credentials=Credentials(store),
            queue=queue,
            sessions=sessions,
            skills=skills,
            delegations=await Delegations.open(nursery, skills, connectors),
            verifier=verifier,
            executions=Executions(verifier, reviews, config.execution, home.executions),
            activity=Activity(questions, registry, queue),
            feeds=feeds,
            feed_operations=Operations(store),
            notifications=Notifications(store, Desktop()),
            pulse=pulse,
        )
        nursery.cancel_scope.cancel()
