//! A real window on an X server of its own, driven with xdotool and read back from the framebuffer.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::Path,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use tempfile::TempDir;

use crate::support::{PATIENCE, Program, visavis};

/// `VISAVIS_PATIENCE=SECONDS` makes a test that is being written fail sooner.
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let seconds = std::env::var("VISAVIS_PATIENCE").ok().and_then(|text| text.parse().ok());
    let deadline = Instant::now() + seconds.map_or(PATIENCE, Duration::from_secs);
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub struct Display {
    server: Child,
    pub name: String,
    folder: TempDir,
}

impl Display {
    pub fn new(width: u32, height: u32) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let screen = format!("{width}x{height}x24");
        let mut server = Command::new("Xvfb")
            // With -r, a key does not repeat when a busy machine is slow to let go of it.
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-r", "-screen", "0", &screen, "-fbdir"])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb, which scripts/test installs");
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { server, name: format!(":{}", number.trim()), folder }
    }

    /// The program, set to open its window here and to stay on loopback.
    pub fn command(&self, data: &Path, args: &str) -> Command {
        self.unbound_command(data, &format!("{args} --bind 127.0.0.1:0"))
    }

    /// Only for a network namespace of the test's own.
    pub fn unbound_command(&self, data: &Path, args: &str) -> Command {
        let (mut command, probe) = (visavis(data, args), self.folder.path().join("probe"));
        let _ = fs::remove_file(&probe);
        command.env("DISPLAY", &self.name).env("VISAVIS_PROBE", probe).env("XDG_RUNTIME_DIR", self.folder.path());
        command.env("WINIT_X11_SCALE_FACTOR", "1").env("LANGUAGE", "en");
        // An empty configuration has no sound device, so the tests are silent.
        command.env("ALSA_CONFIG_PATH", "/dev/null");
        command
    }

    pub fn open(&self, command: &mut Command) -> Program {
        let program = Program::start(command);
        wait_for("the window to settle", || self.probe("frame").filter(|[_, moving, ..]| *moving == 0.0));
        // Without a window manager, nobody else gives it the keyboard.
        self.xdotool("search --name vis$ windowfocus --sync");
        program
    }

    /// The `WM_CLASS` of the window whose title matches.
    pub fn class_of(&self, title: &str) -> String {
        let output =
            |command: &mut Command| String::from_utf8(command.output().unwrap().stdout).unwrap().trim().to_owned();
        let id = output(self.tool("xdotool").args(["search", "--sync", "--name", title]));
        output(self.tool("xprop").args(["-id", &id, "WM_CLASS"]))
    }

    pub fn xdotool(&self, args: &str) {
        assert!(self.tool("xdotool").args(args.split(' ')).status().unwrap().success(), "xdotool {args}");
    }

    /// The four numbers on a line of the probe: for a control, its left, top, width and height.
    /// With `stream:` before the name, of the stream window.
    pub fn probe(&self, name: &str) -> Option<[f32; 4]> {
        let (window, name) = name.strip_prefix("stream:").map_or(("", name), |name| ("-stream", name));
        let text = self.read_probe(window);
        let numbers = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '))?;
        numbers.split(' ').map(|number| number.parse().unwrap()).collect::<Vec<_>>().try_into().ok()
    }

    /// `window` is empty, or `-stream`.
    pub fn read_probe(&self, window: &str) -> String {
        fs::read_to_string(self.folder.path().join(format!("probe{window}"))).unwrap_or_default()
    }

    pub fn find(&self, name: &str) -> [f32; 4] {
        wait_for(name, || self.probe(name))
    }

    /// Clicks each control in turn. A dialog takes a frame to find its place, so the pointer follows until it has.
    pub fn click(&self, names: &str) {
        for name in names.split(' ') {
            let (x, y) = wait_for(name, || {
                let [left, top, width, height] = self.probe(name)?;
                let (x, y, frame) = (left + width / 2.0, top + height / 2.0, self.find("frame")[0]);
                self.xdotool(&format!("mousemove {:.0} {y:.0} mousemove {x:.0} {y:.0}", x + 2.0));
                wait_for("a frame", || (self.find("frame")[0] > frame).then_some(()));
                (self.probe(name)? == [left, top, width, height]).then_some((x, y))
            });
            // The next control is looked for in a frame that shows what the click did.
            let before = self.probe("clicked");
            self.click_at((x, y));
            let clicked = wait_for("the click", || self.probe("clicked").filter(|now| Some(*now) != before))[0];
            wait_for("a frame", || (self.find("frame")[0] > clicked).then_some(()));
        }
    }

    pub fn click_at(&self, (x, y): (f32, f32)) {
        self.xdotool(&format!("mousemove {x:.0} {y:.0} click --delay 0 1"));
    }

    /// A place on the board, measured in cells from its top left corner.
    pub fn on_board(&self, size: usize, right: f32, down: f32) -> (f32, f32) {
        let [left, top, width, height] = self.find("cells");
        (left + right * width / size as f32, top + down * height / size as f32)
    }

    pub fn copied(&self) -> Option<String> {
        let output = self.tool("xclip").args(["-o", "-selection", "clipboard"]).output().unwrap();
        String::from_utf8(output.stdout).ok().filter(|text| !text.is_empty())
    }

    pub fn paste(&self, text: &str) {
        // xclip leaves a child behind to serve the text, which ends with the X server.
        let mut xclip = self
            .tool("xclip")
            .args(["-selection", "clipboard"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        xclip.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        xclip.wait().unwrap();
        wait_for("the clipboard", || self.copied().filter(|copied| copied == text));
        self.xdotool("key ctrl+v");
    }

    /// Red, green and blue, from the X Window Dump that Xvfb draws into.
    pub fn pixel(&self, (x, y): (f32, f32)) -> [u8; 3] {
        let mut dump = File::open(self.folder.path().join("Xvfb_screen0")).unwrap();
        let mut read = |at: u64| {
            let mut bytes = [0; 4];
            dump.seek(SeekFrom::Start(at)).and_then(|_| dump.read_exact(&mut bytes)).map(|()| bytes).unwrap()
        };
        let [header, stride, colors] = [0, 48, 76].map(|at| u64::from(u32::from_be_bytes(read(at))));
        let [blue, green, red, _] = read(header + 12 * colors + y as u64 * stride + 4 * x as u64);
        [red, green, blue]
    }

    /// With `VISAVIS_SHOTS=FOLDER`, keeps the screen there as an X Window Dump.
    pub fn shoot(&self, screen: &str) {
        if let Some(folder) = std::env::var_os("VISAVIS_SHOTS") {
            let frame = self.find("frame")[0];
            wait_for("a few frames", || {
                self.xdotool("mousemove 2 2 mousemove 3 3");
                (self.find("frame")[0] > frame + 6.0).then_some(())
            });
            self.save_dump(&Path::new(&folder).join(format!("{screen}.xwd")));
        }
    }

    pub fn save_dump(&self, path: &Path) {
        fs::copy(self.folder.path().join("Xvfb_screen0"), path).unwrap();
    }

    /// Waits for a text in the main window, and gives all that it shows then.
    #[track_caller]
    pub fn read(&self, part: &str) -> String {
        wait_for(part, || Some(self.read_probe("")).filter(|shown| shown.contains(part)))
    }

    pub fn keep_screenshot(&self) {
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("failed-{}.xwd", self.server.id()));
        let _ = fs::copy(self.folder.path().join("Xvfb_screen0"), &kept);
        let texts: Vec<_> =
            self.read_probe("").lines().filter_map(|line| Some(line.strip_prefix("text ")?.to_owned())).collect();
        eprintln!("the screen is in {}, and reads {texts:?}", kept.display());
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("DISPLAY", &self.name);
        command
    }
}

impl Drop for Display {
    /// Asked to stop, Xvfb removes its socket; killed, it would leave that behind.
    fn drop(&mut self) {
        let _ = Command::new("sh").args(["-c", &format!("kill {}", self.server.id())]).status();
        let _ = self.server.wait();
    }
}
