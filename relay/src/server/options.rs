//! The command line. Operators' scripts rely on these names: add to them, and never rename one.

use std::{net::SocketAddr, path::PathBuf};

use clap::Parser;
use visavis_net::ProxyRange;
use visavis_protocol::Site;
use visavis_table::ChatText;

use crate::config::Capacity;

/// A small server at which Vis-à-vis players meet. It needs no configuration.
#[derive(Parser)]
#[command(name = "visavis-relay", version)]
pub struct Options {
    /// Where to listen; port 0 is any free one [default: all addresses, UDP 5555]
    #[arg(long, value_name = "IP:PORT")]
    pub listen: Option<SocketAddr>,
    /// The club's name, which its lobby and its pages show
    #[arg(long, value_name = "TEXT")]
    pub name: Option<ChatText>,
    /// Do not announce the relay to the programs on this network
    #[arg(long)]
    pub unlisted: bool,
    /// Serve the page for browsers, and its WebSocket, at this TCP address
    #[arg(long, value_name = "IP:PORT")]
    pub web: Option<SocketAddr>,
    /// How players reach that, for the links: https://club.example behind a proxy
    #[arg(long, value_name = "URL", requires = "web")]
    pub public_url: Option<Site>,
    /// Believe the X-Forwarded-For header of the proxy at this address, or in a range such as 10.0.0.0/8;
    /// may be given again
    #[arg(long, value_name = "IP[/BITS]", requires = "web", value_delimiter = ',')]
    pub trusted_proxy: Vec<ProxyRange>,
    /// Let people play with plain telnet at this TCP address; 5555 is the customary port
    #[arg(long, value_name = "IP:PORT")]
    pub telnet: Option<SocketAddr>,
    /// Hang up on a telnet player who has typed nothing for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 1800, value_parser = clap::value_parser!(u32).range(1..))]
    pub telnet_idle: u32,
    /// Serve the operator's page, /metrics and /healthz at this loopback address
    #[arg(long, value_name = "IP:PORT")]
    pub admin: Option<SocketAddr>,
    /// Let in only those who know the password on this file's first line
    #[arg(long, value_name = "FILE")]
    pub password_file: Option<PathBuf>,
    /// Where the key and the database are kept
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Copy the key and the database into this folder, even while a relay runs on them, and exit
    #[arg(long, value_name = "FOLDER")]
    pub backup: Option<PathBuf>,
    /// Put the backup in this folder in place of the stopped relay's data, which is set aside, and exit
    #[arg(long, value_name = "FOLDER", conflicts_with = "backup")]
    pub restore: Option<PathBuf>,
    /// If the relay's key is lost for good: give up the unfinished games, go on with a new key, and exit
    #[arg(long, conflicts_with_all = ["backup", "restore"])]
    pub new_key: bool,
    /// Drop private, aborted and deserted matches so long after their end, also those from a database of schema 1
    /// [default: 30, and those stay]
    #[arg(long, value_name = "DAYS")]
    pub keep_private: Option<u16>,
    /// How many threads serve the players [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    #[command(flatten)]
    pub capacity: Capacity,
    /// Print the script that completes these options in a shell
    #[arg(long, value_name = "SHELL", exclusive = true, ignore_case = true)]
    pub completions: Option<clap_complete::Shell>,
}
