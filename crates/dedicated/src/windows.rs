//! The console and the timer of Windows, which the standard library does not wrap.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::sync::OnceLock;
use std::thread;
use std::time::Duration;

use windows_sys::Win32::Media::timeBeginPeriod;
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, FILE_TYPE_PIPE, GetFileType};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, CTRL_BREAK_EVENT, CTRL_C_EVENT, ENABLE_EXTENDED_FLAGS,
    ENABLE_QUICK_EDIT_MODE, GetConsoleMode, GetConsoleProcessList, GetStdHandle, STD_ERROR_HANDLE,
    STD_OUTPUT_HANDLE, SetConsoleCtrlHandler, SetConsoleMode, SetStdHandle,
};
use windows_sys::core::BOOL;

/// It waits for no key, since a service has a console of its own too, with nobody at it.
const READING_TIME: Duration = Duration::from_secs(30);

static STOP: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Lets a program with a window write to the terminal that started it. Says whether its standard
/// error now leads anywhere.
pub fn join_the_terminal() -> bool {
    let streams = [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE];
    // SAFETY: none of these reads through a pointer, and each fails harmlessly on a bad handle.
    unsafe {
        let is_file = |&handle: &_| [FILE_TYPE_DISK, FILE_TYPE_PIPE].contains(&GetFileType(handle));
        let files = streams.map(|stream| Some(GetStdHandle(stream)).filter(is_file));
        let has_terminal = AttachConsole(ATTACH_PARENT_PROCESS) != 0;
        // Attaching may undo the shell's `> FILE`.
        for (stream, file) in streams.into_iter().zip(files) {
            file.into_iter().for_each(|file| _ = SetStdHandle(stream, file));
        }
        has_terminal || files[1].is_some()
    }
}

/// As after a double click. Such a console closes with the program.
fn has_own_console() -> bool {
    let mut process = 0;
    // SAFETY: the list has room for the one id that is asked for.
    let processes = unsafe { GetConsoleProcessList(&mut process, 1) };
    processes == 1 && io::IsTerminal::is_terminal(&io::stderr())
}

/// Gives time to read what was said last, if it is about to vanish.
pub fn keep_own_console_open() {
    if has_own_console() {
        eprintln!("\nThis window closes in {} seconds.", READING_TIME.as_secs());
        thread::sleep(READING_TIME);
    }
}

/// Keeps Windows from holding up a server's steps.
pub fn keep_time() {
    // SAFETY: it takes no pointer. Without it a wait of 5 ms lasts 15.6.
    unsafe { timeBeginPeriod(1) };
    // A click in the window would start a selection, and every write waits until that ends.
    let (input, mut mode) = (io::stdin().as_raw_handle(), 0);
    // SAFETY: both check the handle, and `mode` outlives the call that fills it.
    unsafe {
        if has_own_console() && GetConsoleMode(input, &mut mode) != 0 {
            SetConsoleMode(input, mode & !ENABLE_QUICK_EDIT_MODE | ENABLE_EXTENDED_FLAGS);
        }
    }
}

/// Calls `stop` on Ctrl-C, Ctrl-Break or the closing of the console. Only the first `stop` counts.
pub fn on_stop(stop: impl Fn() + Send + Sync + 'static) -> io::Result<()> {
    extern "system" fn handle(event: u32) -> BOOL {
        STOP.get().iter().for_each(|stop| stop());
        // After any other event, returning ends the program before it has saved.
        if ![CTRL_C_EVENT, CTRL_BREAK_EVENT].contains(&event) {
            loop {
                thread::park();
            }
        }
        true.into()
    }
    STOP.get_or_init(|| Box::new(stop));
    // SAFETY: the handler may run on any thread at any time, and uses only a `Sync` static.
    let is_set = unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) } != 0;
    if is_set { Ok(()) } else { Err(io::Error::last_os_error()) }
}
