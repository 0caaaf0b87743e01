"""All that the front end asks of the browser. Tests supply their own."""

from collections.abc import Callable, Coroutine, Iterator, Sequence
from typing import Any, Literal, NamedTuple, Protocol

Cancel = Callable[[], object]
Job = Coroutine[Any, Any, object]
Sharing = Literal["sent", "dismissed", "failed"]
Speech = Literal["none", "online", "local"]
Permission = Literal["unsupported", "denied", "default", "granted"]


class Beep(NamedTuple):
    wave: str
    start_hertz: float
    end_hertz: float
    at: float  # seconds
    lasts: float
    volume: float
    held: bool = False  # otherwise it dies away at once, as if struck


Sound = tuple[Beep, ...]


class Language(NamedTuple):
    tag: str
    catalogue: str  # JSON: translations by their English, and under "" the rule for plurals
    number: Callable[..., str]  # it takes a value, and options of `Intl.NumberFormat`


class Panel(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    colour: str


class Caption(NamedTuple):
    text: str
    x: float  # of its middle
    y: float
    size: float
    room: float  # it is made smaller, until it is no wider than this
    colour: str


class Picture(NamedTuple):
    """In pixels. The captions lie on the panels."""

    width: int
    height: int
    panels: Sequence[Panel]
    captions: Sequence[Caption]


class StorageError(Exception):
    """Storage is full or denied. The message says which."""


class Row(NamedTuple):
    key: str
    text: str
    places: tuple[str, ...] = ()  # its entries in the index


class Span(NamedTuple):
    """The rows that have a place, or else a key, which starts with `prefix`, in that order."""

    prefix: str
    after: str = ""
    most: int | None = None
    by_key: bool = False


Change = Row | str  # a row to write, or the key of one to delete


class Database(Protocol):
    """One table with one index, which all tabs share. A call is one transaction.

    Keys and places are ASCII. Each coroutine may raise StorageError.
    """

    async def read(self, keys: Sequence[str] = (), span: Span | None = None) -> list[Row]: ...
    async def count(self, span: Span) -> int: ...

    async def write(
        self, unchanged: Row, lots: Iterator[list[Change]], *, to_disk: bool = False
    ) -> bool:
        """False, with nothing written, unless that row is stored as given. No row has no text.

        The page is free between lots. `to_disk` waits until even a power cut cannot undo it.
        """

    def watch(self, changed: Callable[[], object]) -> None:
        """Call `changed` when another tab may have written."""


class LocalStorage(Protocol):
    """What the page's first script can read at once. Where it is denied, it is empty."""

    def get(self, key: str) -> str | None: ...
    def set(self, key: str, text: str) -> None: ...
    def remove(self, key: str) -> None: ...
    def keys(self) -> list[str]: ...


class File(Protocol):
    """One for the player to download, which is written piece by piece."""

    def write(self, data: bytes, /) -> int: ...
    def flush(self) -> None: ...
    def close(self) -> None: ...
    def download(self, name: str) -> None: ...


class Listener(Protocol):
    """Hears the answer to a request, piece by piece as it arrives."""

    def heard(self, status: int, text: str) -> None: ...

    def ended(self, status: int) -> None:
        """The status is 0 if the server was not reached, or the connection broke."""


class Voice(Protocol):
    """The browser's own, for the page's language. Where there is none, it says nothing."""

    @property
    def speech(self) -> Speech:
        """Where it is made."""

    @property
    def is_speaking(self) -> bool: ...

    def say(self, words: str) -> None: ...
    def hush(self) -> None: ...


class Tab(Protocol):
    """This page among the browser's others. Only tables with friends need it."""

    @property
    def is_hidden(self) -> bool: ...

    @property
    def leads(self) -> bool:
        """At most one of the tabs that `watch` leads: the last to be looked at."""

    @property
    def notifications(self) -> Permission: ...

    def watch(self, woken: Callable[[], object], leading: Callable[[], object]) -> None:
        """Call `woken` when this tab is shown or back online, and `leading` when it leads."""

    def when_leaving(self, task: Callable[[], object]) -> None:
        """Call `task` at once whenever the page is hidden or closed. Closing may do both."""

    async def ask_to_notify(self) -> None: ...

    def notify(self, title: str, text: str, route: str) -> None:
        """A tap on it leads to the route. It replaces any other for that route, even a push's."""

    def update(self) -> None:
        """Fetch the newest release, and reload into it."""

    async def qr_code(self, text: str) -> list[list[bool]] | None:
        """Its rows of dark and light squares, with no margin. None if it cannot be made."""


class Answer(NamedTuple):
    status: int  # 0 if the server was not reached
    text: str


class Subscription(NamedTuple):
    """To the browser's push service. All but the first are in base64url, with no padding."""

    endpoint: str
    auth: str
    p256dh: str
    key: str  # of the one server that may push to it


class Push(Protocol):
    """What it takes to wake a closed page, and to be woken."""

    can_subscribe: bool

    async def fetch(self, method: str, url: str, body: str | None = None) -> Answer:
        """A POST needs no preflight, and goes on though the page is closed."""

    async def subscription(self) -> Subscription | None: ...

    async def subscribe(self, key: str) -> Subscription | None:
        """None if the push service is off, or out of reach."""

    async def unsubscribe(self) -> None: ...

    def brief_worker(self, text: str | None) -> None:
        """Keep it where the service worker of any release can read it. None removes it."""

    def set_badge(self, count: int) -> None:
        """On the installed app's icon. 0 clears it."""


class Socket(Protocol):
    def send(self, text: str) -> None: ...

    def close(self) -> None:
        """Its listener hears no more."""


class SocketListener(Protocol):
    def opened(self) -> None: ...
    def heard(self, text: str) -> None: ...
    def closed(self) -> None: ...


class Cipher(Protocol):
    """AES-GCM. What it encrypts gains a 12-byte nonce in front, and a 16-byte tag behind."""

    async def encrypt(self, plain: bytes) -> bytes: ...
    async def decrypt(self, encrypted: bytes) -> bytes | None: ...


class Curve(Protocol):
    """secp256k1, with Schnorr signatures as Nostr has them. A point is its x, in 32 bytes."""

    def public_key(self, private_key: bytes) -> bytes: ...
    def sign(self, digest: bytes, private_key: bytes) -> bytes: ...
    def verify(self, signature: bytes, digest: bytes, public_key: bytes) -> bool: ...

    def multiply(self, point: bytes, number: int) -> bytes | None:
        """None if the point is not on the curve."""


class Network(Protocol):
    """What it takes to reach servers. Nothing here answers at once, or redraws the page."""

    can_encrypt: bool  # not on plain http

    def later(self, milliseconds: float, task: Callable[[], object]) -> Cancel: ...
    def start(self, job: Job) -> Cancel: ...
    def connect(self, url: str, listener: SocketListener) -> Socket: ...
    def cipher(self, key: bytes) -> Cipher: ...
    async def load_curve(self) -> Curve | None: ...

    def request(self, url: str, body: str | None, listener: Listener) -> Cancel:
        """GET, or POST if there is a body. Once cancelled, the listener hears no more."""

    async def site_time(self) -> float | None:
        """Seconds since 1970, by the clock of the server that this page came from."""


class Host(Protocol):
    database: Database
    local_storage: LocalStorage
    relays: tuple[str, ...]  # the sysop's choice, for tables with friends
    has_strangers: bool  # the sysop's choice too
    messages: str  # the sysop's choice: "local", "off", or the address of a topic
    address: str  # of the page, without its fragment
    erases_unused_storage: bool  # after a week, as on iOS outside a home-screen app
    can_share: bool  # it has a share sheet of its own, as phones do
    has_keyboard: bool  # a touch screen is taken to have none, until a key is pressed
    languages: dict[str, str]  # each one's own name, by its tag

    @property
    def tab(self) -> Tab: ...

    @property
    def network(self) -> Network: ...

    @property
    def push(self) -> Push: ...

    @property
    def voice(self) -> Voice: ...

    def language(self) -> Language:
        """The page chooses it, from any `<select data-chooses-language>`, and tells the app."""

    def now(self) -> float:
        """Seconds since 1970."""

    def clock(self) -> float:
        """Milliseconds, never going back."""

    def date(self, when: float) -> str:
        """A time from `now`, in the player's own language and zone."""

    def today(self) -> str:
        """The player's own date, as in 2026-12-31."""

    def day_in_words(self, day: str, /, **parts: str) -> str:
        """Such a date in the player's language, with the parts that `Intl.DateTimeFormat` names."""

    def first_weekday(self) -> int:
        """Of the player's week: 0 is Monday."""

    def redrawing(self, task: Callable[..., object]) -> Callable[..., object]:
        """A callback that runs the task, and then brings the page up to date."""

    def later(self, milliseconds: float, task: Callable[[], object]) -> Cancel:
        """Run a task once. As after any event, the page is then brought up to date."""

    def quietly_later(self, milliseconds: float, task: Callable[[], object]) -> Cancel:
        """As `later`, but the page is left as it is."""

    def start(self, job: Job) -> Cancel:
        """Run a coroutine, at once as far as its first wait, and redraw the page when it ends.

        If it fails, that is a crash like any other.
        """

    def quietly_start(self, job: Job) -> Cancel:
        """As `start`, but the page is left as it is."""

    def redraw(self) -> None:
        """Bring the page up to date, from within a coroutine."""

    async def until_painted(self) -> None:
        """Let the page show what it has, before work that the player is not waiting for."""

    def in_slices(self, work: Callable[[], bool], *, then: Callable[[], object]) -> Cancel:
        """Call `work` between frames for as long as it returns True, and finish with `then`."""

    def go(self, route: str) -> None: ...

    def rename(self, route: str) -> None:
        """Change the address, and nothing else."""

    def keep_storage(self) -> None:
        """Ask the browser never to clear storage by itself. Firefox asks the player in turn."""

    def window(self) -> tuple[float, float]: ...
    def wants_stillness(self) -> bool: ...
    def has_forced_colours(self) -> bool: ...
    def play(self, sound: Sound) -> None: ...

    def new_file(self) -> File: ...

    async def copy(self, text: str) -> bool:
        """False if the browser would not allow it."""

    async def share(self, title: str, text: str, link: str) -> Sharing:
        """Open the share sheet. Where there is none, that fails."""

    def png(self, picture: Picture) -> bytes: ...

    async def share_png(self, name: str, png: bytes) -> Sharing:
        """It also fails where the share sheet takes no files."""

    def keep_awake(self, *, is_wanted: bool) -> None:
        """Keep the screen on whenever this page is in sight, if the browser can."""

    def locate(self, selector: str) -> complex | None:
        """The middle of that element, in the window."""

    def focus(self, selector: str) -> None:
        """Once the page is up to date, move the focus there."""

    def reveal(self, selector: str) -> None:
        """Once the page is up to date, scroll that into view."""

    def scroll_on(self, selector: str) -> None:
        """Scroll sideways by most of a width, and from the end back to the start."""
