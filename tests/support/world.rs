//! A small internet of network namespaces, with nftables routers, miniupnpd and coturn. Nothing in it
//! has a way out, so its addresses can be public ones, as miniupnpd insists.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

use tempfile::TempDir;

use crate::{
    support::{Program, note_skipped, visavis},
    window::wait_for,
};

pub const SERVER: &str = "11.0.0.1";

/// Dropping it is `kill -9`.
pub struct Daemon(pub Child);

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A network namespace, with a folder of its own.
pub struct Node {
    daemons: Vec<Daemon>,
    holder: Daemon,
    pub folder: TempDir,
}

impl Node {
    fn hold(unshare: &mut Command) -> Option<Self> {
        let unshare = unshare.args(["sh", "-c", "ip link set lo up && echo ready && exec cat"]);
        let mut holder = Daemon(unshare.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().ok()?);
        BufReader::new(holder.0.stdout.take()?).lines().next()?.ok()?;
        Some(Self { daemons: Vec::new(), holder, folder: tempfile::tempdir().unwrap() })
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--user", "--net", "--preserve-credentials", "--target", &self.holder.0.id().to_string()]);
        command.arg(program);
        command
    }

    /// The same command, to be run in here.
    pub fn enter(&self, outside: &Command) -> Command {
        let mut command = self.command(outside.get_program());
        command.args(outside.get_args());
        for (name, value) in outside.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command
    }

    pub fn run(&self, script: &str) -> String {
        let output = self.command("sh").args(["-ec", script]).current_dir(self.folder.path()).output().unwrap();
        assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Starts a server, and waits until it listens on this port.
    pub fn serve(&mut self, line: &str, port: u16) {
        let mut command = self.command("sh");
        command.args(["-c", &format!("exec {line} >log 2>&1")]).current_dir(self.folder.path());
        self.daemons.push(Daemon(command.spawn().unwrap()));
        wait_for(line, || self.run("ss -tuln").contains(&format!(":{port} ")).then_some(()));
    }

    /// `kill -9` for the server that was started last.
    pub fn kill_server(&mut self) {
        self.daemons.pop();
    }

    /// With its data in this node's folder. Waits for the UDP port 5555.
    pub fn start_relay(&mut self, options: &str) {
        let binary = crate::support::binary().with_file_name("visavis-relay");
        self.serve(&format!("'{}' --data-dir relay {options}", binary.display()), 5555);
    }

    /// A new namespace, wired to this one's bridge.
    fn attach(&self, bridge: &str, interface: &str) -> Self {
        let node = Self::hold(self.command("unshare").arg("--net")).unwrap();
        let pid = node.holder.0.id();
        self.run(&format!(
            "ip link add name v{pid} type veth peer name {interface} netns {pid}; ip link set v{pid} master {bridge} up"
        ));
        node.run(&format!("echo 0 > /proc/sys/net/ipv6/conf/{interface}/accept_dad; ip link set {interface} up"));
        node
    }

    pub fn play(&self, name: &str, args: &str) -> Program {
        let stun = if args.contains("--stun") { String::new() } else { format!("--stun {SERVER}") };
        Program::start(&mut self.enter(&visavis(self.folder.path(), &format!("{args} --name {name} --text {stun}"))))
    }

    /// The mappings that miniupnpd has made on this router.
    pub fn mappings(&self) -> usize {
        self.run("nft list chain inet filter prerouting_miniupnpd").matches("dnat").count()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Router {
    /// Masquerades, and drops whatever nobody has asked for.
    Plain,
    /// The same, with a random port for each destination.
    Randomizing,
    Upnp,
    /// Grants four seconds at a time.
    Pcp,
    /// The same, and ignores PCP.
    NatPmp,
    /// No IPv4 and no translation, but a stateful firewall.
    Ipv6,
}

pub struct Home {
    pub computer: Node,
    pub router: Node,
}

pub struct Internet {
    node: Node,
    joined: u8,
}

impl Internet {
    /// None, with a note that the test is skipped, where namespaces cannot be made. CI sets
    /// `VISAVIS_NO_SKIPS` where it knows that they can.
    pub fn new() -> Option<Self> {
        let node = Node::hold(Command::new("unshare").args(["--map-root-user", "--net"]));
        let can_route = |node: &Node| {
            let probe = "ip link add name net type bridge && nft add table inet probe && echo 1 > /proc/sys/net/ipv4/ip_forward";
            node.command("sh").args(["-c", probe]).status().is_ok_and(|status| status.success())
        };
        let Some(mut node) = node.filter(can_route) else {
            assert!(std::env::var_os("VISAVIS_NO_SKIPS").is_none(), "cannot route between network namespaces");
            note_skipped("no network namespaces");
            return None;
        };
        node.run(&format!("ip link set net address 02:00:00:00:00:01 up; ip addr add {SERVER}/24 dev net"));
        let options =
            "-n --stun-only --no-cli --no-tcp --no-tls --no-dtls --log-file stdout --pidfile pid --userdb users";
        node.serve(&format!("turnserver {options} --listening-ip {SERVER}"), 3478);
        Some(Self { node, joined: 1 })
    }

    /// Gives its address.
    pub fn start_relay(&mut self) -> String {
        self.node.start_relay(&format!("--listen {SERVER}:5555"));
        format!("{SERVER}:5555")
    }

    /// A computer with a public address and no firewall.
    pub fn exposed(&mut self) -> Node {
        let node = self.node.attach("net", "wan");
        self.joined += 1;
        node.run(&format!("ip addr add 11.0.0.{}/24 dev wan; ip route add default via {SERVER}", self.joined));
        node
    }

    pub fn home(&mut self, kind: Router) -> Home {
        let (mut router, number) = (self.exposed(), self.joined);
        router.run(&format!(
            "ip link add name lan type bridge mcast_snooping 0; ip link set lan address 02:00:00:00:01:01 up
            ip addr add 192.168.1.1/24 dev lan; echo 1 > /proc/sys/net/ipv4/ip_forward
            nft -f - <<END
            table inet filter {{
                chain miniupnpd {{}}
                chain prerouting_miniupnpd {{}}
                chain postrouting_miniupnpd {{}}
                chain input {{ type filter hook input priority 0; iifname wan meta l4proto {{ tcp, udp }} ct state new drop; }}
                chain forward {{
                    type filter hook forward priority 0; policy drop
                    ct state established,related accept; iifname lan accept; jump miniupnpd
                }}
                chain prerouting {{ type nat hook prerouting priority -100; jump prerouting_miniupnpd; }}
                chain postrouting {{
                    type nat hook postrouting priority 100
                    jump postrouting_miniupnpd; oifname wan meta nfproto ipv4 masquerade {}
                }}
            }}\nEND",
            if kind == Router::Randomizing { "fully-random" } else { "" }
        ));
        if let Router::Upnp | Router::Pcp | Router::NatPmp = kind {
            router.start_mapping(kind, "lan");
        }
        if kind != Router::Ipv6 {
            // Every home has the same private network, as real ones do.
            return Home { computer: router.computer(10 + number), router };
        }
        let (computer, other) = (router.attach("lan", "eth"), if number == 2 { 3 } else { 2 });
        router.run(&format!(
            "echo 1 > /proc/sys/net/ipv6/conf/all/forwarding; ip addr add fe80::1/64 dev lan nodad
            ip addr add 2001:db8::{number}/64 dev wan nodad; ip addr add 2001:db8:{number}::1/64 dev lan nodad
            ip route add 2001:db8:{other}::/64 via 2001:db8::{other}"
        ));
        computer.run(&format!(
            "ip addr add 2001:db8:{number}::9/64 dev eth nodad; ip route add default via 2001:db8:{number}::1"
        ));
        Home { computer, router }
    }
}

impl Node {
    /// Offers ports of the interface `wan` to those on this one.
    pub fn start_mapping(&mut self, kind: Router, interface: &str) {
        if kind == Router::NatPmp {
            // The first byte is the version.
            self.run("nft add rule inet filter input udp dport 5351 @th,64,8 2 drop");
        }
        let (upnp, pcp, port) = if kind == Router::Upnp { ("yes", "no", 1900) } else { ("no", "yes", 5351) };
        let settings = format!(
            "ext_ifname=wan\nlistening_ip={interface}\nenable_upnp={upnp}\nenable_natpmp={pcp}\nmin_lifetime=2\n\
             max_lifetime=4\nsecure_mode=yes\nuuid=00000000-0000-0000-0000-000000000001\n"
        );
        std::fs::write(self.folder.path().join("upnp.conf"), settings).unwrap();
        self.serve("miniupnpd -d -f upnp.conf -P pid", port);
    }

    /// Another computer behind this router.
    pub fn computer(&self, number: u8) -> Self {
        let computer = self.attach("lan", "eth");
        computer.run(&format!("ip addr add 192.168.1.{number}/24 dev eth; ip route add default via 192.168.1.1"));
        computer
    }
}
