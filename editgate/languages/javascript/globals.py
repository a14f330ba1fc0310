"""Names that the language, its hosts and common tools supply."""

from __future__ import annotations

import os
from functools import cache

# What the maintained lists in `globals.txt` lack.
_MORE = {
    # The grammar reads `await (a).b` as a call.
    "ecmascript": "arguments await AsyncIterator Temporal",
    "ecmascript-types": "const intrinsic",
    "host": """
        $$props $$restProps $$slots $$Generic _ __ENV __ITER __VU __non_webpack_require__
        afterAll afterEach beforeAll beforeEach cy Cypress describe expect expectTypeOf it jasmine
        jest test vi
        defineOgImage definePage dataLayer gtag ga fbq grecaptcha google gapi
        ActiveXObject InstallTrigger EdgeRuntime HTMLRewriter WebSocketPair Netlify
        getApp getCurrentPages uni wx
    """,
    "host-types": """
        JSX Chai Electron Express Mocha
        $Call $Diff $ElementType $Exact $FlowFixMe $Keys $NonMaybeType $PropertyType $ReadOnly
        $ReadOnlyArray $Shape $Values
    """,
    # Hosts have these too, but code that bound one itself did not mean the host's.
    "ordinary": "ai closed event external fence find length model name port status toolbar when",
    "ambiguous": "blur close focus history location open origin parent screen scroll stop top",
    # These are too basic for a project's own module to have meant anything else by them.
    "basic": """
        __dirname __filename clearInterval clearTimeout console describe document exports global it
        module process require setInterval setTimeout window
    """,
    "tests": "$$ device page waitFor sinon spyOnProperty fixture actor Feature Scenario",
    "cloudflare": """
        Ai AnalyticsEngineDataset D1Database D1PreparedStatement D1Result DurableObject
        DurableObjectId DurableObjectNamespace DurableObjectState DurableObjectStorage
        DurableObjectStub Env ExecutionContext ExportedHandler Fetcher KVNamespace MessageBatch
        PagesFunction Queue R2Bucket R2Object ScheduledController ScheduledEvent
    """,
    "apps-script": """
        Browser CacheService CalendarApp CardService ContentService DocumentApp DriveApp FormApp
        GmailApp GoogleAppsScript HtmlService LockService Logger MailApp PropertiesService ScriptApp
        Session SlidesApp SpreadsheetApp UrlFetchApp Utilities
    """,
    "mini-program": "App Behavior Component Page",
    "next": "LayoutProps PageProps RouteContext",
    "zx": "argv cd chalk echo fs glob nothrow os path question quiet retry sleep spinner which within",
}
FRAMEWORKS = {
    "apps-script": ("appsscript.json", ".clasp.json", "@types/google-apps-script"),
    "cloudflare": ("wrangler.toml", "wrangler.json", "wrangler.jsonc", "@cloudflare/workers-types"),
    "meteor": (".meteor", "package.js", "meteor-node-stubs"),
    "mini-program": ("project.config.json", "miniprogram-api-typings"),
    "mongo": (".mongoshrc.js", "mongosh"),
    "next": ("next",),
    "phantomjs": ("phantomjs", "phantomjs-prebuilt"),
    "shelljs": ("shelljs",),
    "zx": ("zx",),
}
"""Groups whose names are too ordinary to accept without one of these files or dependencies."""


def is_in(name: str, *groups: str) -> bool:
    return any(f" {name} " in _groups()[group] for group in groups)


@cache
def _groups() -> dict[str, str]:
    """Each group as one string, which is searched sooner than a set could be built."""
    with open(os.path.join(os.path.dirname(__file__), "globals.txt"), encoding="utf-8") as file:
        listed = dict(line.rstrip().split(" ", 1) for line in file if not line.startswith("#"))
    return {
        group: f" {listed.get(group, '')} {' '.join(_MORE.get(group, '').split())} "
        for group in {*listed, *_MORE}
    }


def is_built_in(name: str) -> bool:
    """Whether the name is part of the language, so that every host has it."""
    return is_in(name, "basic", "ecmascript", "ecmascript-types")
