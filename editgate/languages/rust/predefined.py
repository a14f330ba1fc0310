"""What the standard library, and a few crates that most projects use, are known to supply."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


STANDARD_CRATES = _words("std core alloc proc_macro test")
TOOLS = _words("clippy diagnostic miri rust_analyzer rustfmt")
"""What the path of an attribute may start with, besides a crate."""
PRELUDE = _words("""AsMut AsRef AsyncFn AsyncFnMut AsyncFnOnce Box Clone Copy Debug Default
DoubleEndedIterator Drop Eq Err ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Future
Hash Into IntoFuture IntoIterator Iterator None Ok Option Ord PartialEq PartialOrd Result Send Sized
Some String Sync ToOwned ToString TryFrom TryInto Unpin Vec align_of align_of_val bool char drop f16
f32 f64 f128 i8 i16 i32 i64 i128 isize size_of size_of_val str u8 u16 u32 u64 u128 usize""")
STANDARD_MODULES = _words("cmp env fmt fs io iter mem ops process ptr slice thread")
STANDARD_TYPES = _words("""Arc BTreeMap BTreeSet Cow Duration HashMap HashSet Instant Mutex Path
PathBuf PhantomData Rc RefCell RwLock VecDeque""")
KEYWORDS = _words("""_ as async await break const continue dyn else false if in loop move mut raw
ref return true try unsafe while yield""")

FORMATTING = {
    **dict.fromkeys(_words("eprint eprintln format format_args print println"), 0),
    **dict.fromkeys(_words("write writeln"), 1),
}
"""Where each of these macros takes its format string."""
EVALUATING = _words("""assert assert_eq assert_ne dbg debug_assert debug_assert_eq debug_assert_ne
panic todo unimplemented unreachable vec""").union(FORMATTING)
"""Macros whose arguments are plain expressions."""
STANDARD_MACROS = EVALUATING | _words("""cfg column compile_error concat env file include
include_bytes include_str line matches module_path option_env stringify thread_local try""")
PLAIN_MACROS = (STANDARD_MACROS - {"include"}) | _words("""anyhow bail bitflags cfg_if debug ensure
error info lazy_static macro_rules pin_project trace warn""")
"""Macros that declare no name which their arguments do not spell."""

PLAIN_ATTRIBUTES = _words("""allow arg async_trait automatically_derived bench cfg clap clippy cold
command default deny deprecated diagnostic doc error expect export_name forbid global_allocator
ignore inline instrument link link_name link_section macro_export macro_use must_use no_mangle
non_exhaustive path proc_macro proc_macro_attribute proc_macro_derive repr rustfmt serde should_panic
target_feature test tokio tracing track_caller unsafe used warn""")
"""Attributes, or their crates, that leave an item as it is written."""
FUNCTION_WRAPPERS = _words("""actix_rt::main actix_rt::test actix_web::main actix_web::test
async_recursion async_recursion::async_recursion async_std::main async_std::test axum::debug_handler
axum_macros::debug_handler debug_handler divan::bench fastrace::trace no_panic profiling::function
pyfunction pyo3::pyfunction rocket::main serial serial_test::serial specta::specta tauri::command
test_log::test tracing_attributes::instrument utoipa::path wasm_bindgen wasm_bindgen_test""")
"""Attributes that keep a function's parameters and body. Any name that they add starts with `__`."""
FALLIBLE = _words("""anyhow.Result core.option.Option core.result.Result eyre.Result std.Option
std.Result std.io.Result std.option.Option std.result.Result""")
"""Types of which `?` gives the first type argument."""
PLAIN_TRAITS = _words("""AsMut AsRef Binary Borrow BorrowMut Clone Copy Debug Default Deserialize
Display Drop Eq Error Extend From FromIterator FromStr Hash Index IndexMut Into IntoIterator LowerHex
Ord PartialEq PartialOrd Send Serialize Sync ToString TryFrom TryInto Unpin UpperHex""")
"""Traits and derives that give a type no method outside `COMMON_METHODS`, and declare nothing."""
WIDE_TRAITS = _words("BufRead Hasher Iterator Read Seek Write")
"""Standard traits that give a type many methods which its `impl` does not spell."""
WIDE_METHODS = _words("""all any by_ref bytes chain cloned collect copied count cycle enumerate
filter filter_map find find_map flat_map flatten fold for_each fuse inspect last lines map map_while
max_by max_by_key min_by min_by_key nth partition peekable position product read_exact read_line
read_to_end read_to_string reduce rev rewind scan skip skip_while split step_by sum take take_while
unzip write_all write_fmt zip""")
"""What those traits give. One that takes `self` comes before a type's own that takes `&self`."""
COMMON_METHODS = _words("""Owned as_mut as_ref borrow borrow_mut cause clamp clone clone_from
clone_into cmp default description deserialize deserialize_in_place eq extend fmt from from_iter
from_str ge gt hash hash_slice into into_future into_iter le lt max min ne partial_cmp provide
serialize source to_owned to_string try_from try_into type_id""")
