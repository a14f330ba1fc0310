"""Names that browsers, Node, TypeScript's library and common test runners supply."""

import re

_NAMES = """
AbortController AbortSignal AggregateError Animation Array ArrayBuffer ArrayBufferLike
ArrayBufferView ArrayLike Atomics Attr Audio AudioContext Awaited BigInt Blob Body BodyInit Boolean
BroadcastChannel Buffer BufferEncoding BufferSource Bun Cache CacheStorage Capitalize Clipboard
Comment CompressionStream Console ConstructorParameters Credential Crypto CryptoKey Cypress DataView
Date DecompressionStream Deno Disposable Document DocumentFragment Element Error ErrorOptions
EventListener EventSource EventTarget Exclude Extract File FileList FileReader FinalizationRegistry
FormData Function Generator Headers HeadersInit History Image ImageBitmap ImageData Infinity
InstanceType Intl Iterable IterableIterator Iterator IteratorResult JSON JSX JsonWebKey Location Lock
Lowercase Map Math MessageChannel MessagePort NaN Navigator NoInfer Node NodeJS NodeList NonNullable
Notification Number Object OffscreenCanvas Omit Option Parameters Partial Path2D Performance
Permissions Pick Plugin Promise PromiseLike PropertyKey Proxy Range RangeError Readonly
ReadonlyArray ReadonlyMap ReadonlySet Record ReferenceError Reflect RegExp Report Request RequestInfo
RequestInit Required Response ResponseInit ReturnType Screen Selection Set SharedArrayBuffer Storage
String StyleSheet SubtleCrypto Symbol SyntaxError Temporal Text TextDecoder TextEncoder ThisType
Touch TypeError Uppercase WeakMap WeakRef WeakSet WebAssembly WebSocket Window Worker XMLHttpRequest
XMLSerializer $ _ __dirname __filename addEventListener after afterAll afterEach alert assert atob
before beforeAll beforeEach blur browser btoa caches cancelAnimationFrame chrome clearImmediate
clearInterval clearTimeout close confirm console context crypto customElements cy decodeURI
decodeURIComponent defineEmits defineExpose defineModel defineOptions defineProps defineSlots describe
devicePixelRatio document encodeURI encodeURIComponent escape event expect expectTypeOf exports fetch
focus getComputedStyle getSelection global globalThis history indexedDB innerHeight innerWidth
isFinite isNaN it jQuery jasmine jest localStorage location matchMedia module navigator open origin
parent parseFloat parseInt performance postMessage print process prompt queueMicrotask reportError
requestAnimationFrame requestIdleCallback require scheduler screen scroll scrollTo self
sessionStorage setImmediate setInterval setTimeout stop structuredClone suite test top undefined
unescape vi window withDefaults
"""
_EVENTS = """Animation BeforeUnload Clipboard Close Composition Custom DeviceMotion Drag Error
Extendable Fetch Focus Gamepad HashChange Input Keyboard MediaQueryList Message Mouse Pointer PopState
Progress PromiseRejection Speech Storage Submit Toggle Touch Transition UI Wheel"""
_FAMILIES = (
    rf"(?:{'|'.join(_EVENTS.split())}|)Event(?:Init)?|(?:HTML|SVG)\w*(?:Element|Collection)"
    r"|(?:CSS|DOM|GPU|IDB|RTC|WebGL|FileSystem|ServiceWorker|Performance|RegExp)\w*"
    r"|(?:Readable|Writable|Transform)Stream\w*|(?:Intersection|Mutation|Resize)Observer\w*"
    r"|(?:Big)?(?:Int|Uint|Float)\d+\w*Array|URL(?:SearchParams|Pattern)?"
    r"|Async(?:Disposable|Generator|Iterable|Iterator)\w*|Canvas(?:Rendering|Gradient|Pattern|Image)\w*"
    r"|Media(?:Stream|Query|Recorder|Source|Device|Error)\w*|Promise\w+Result"
)


def is_global(name: str) -> bool:
    return name in _NAMES.split() or re.fullmatch(_FAMILIES, name) is not None
