//! One telnet connection as lines in and text out, with the limits on both.

use std::{collections::VecDeque, time::Duration};

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::{Instant, sleep_until, timeout, timeout_at},
};
use visavis_client::now;
use visavis_session::Throttle;

use super::lines::{Decoder, Typed, encode};

/// One for each line, and for so many bytes without one. Past this, reading slows down.
const INPUT: Throttle = Throttle::new(200, PAUSE);
const PAUSE: u32 = 50;
const BYTES_FOR_A_LINE: usize = 256;

/// How many pauses in a row, with more input always waiting, make a flood.
const FLOOD: u32 = 40;

/// How long a client may leave the socket's buffer full.
const WRITE_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Hangup {
    #[error("Goodbye.")]
    Left,
    #[error("You have typed nothing for too long. Goodbye.")]
    Idle,
    #[error("That is too much input at once. Goodbye.")]
    Flood,
    #[error("Your side is not reading. Goodbye.")]
    NotReading,
    #[error("The relay is shutting down, which calls off any game. Goodbye.")]
    RelayStopping,
}

pub struct Terminal {
    stream: TcpStream,
    decoder: Decoder,
    unread: VecDeque<u8>,
    /// Since the last that was counted as a line.
    bytes: usize,
    input: Throttle,
    pauses: u32,
    paused_until: Option<Instant>,
    last_line: Instant,
}

impl Terminal {
    pub fn new(stream: TcpStream) -> Self {
        let _ = stream.set_nodelay(true);
        Self {
            stream,
            decoder: Decoder::default(),
            unread: VecDeque::new(),
            bytes: 0,
            input: INPUT,
            pauses: 0,
            paused_until: None,
            last_line: Instant::now(),
        }
    }

    /// Gives up when there has been no line for `idle`. Cancel-safe.
    pub async fn next(&mut self, idle: Duration) -> Result<Typed, Hangup> {
        loop {
            if let Some(until) = self.paused_until {
                sleep_until(until).await;
                self.paused_until = None;
                self.input.allow(now());
            }
            let Some(byte) = self.unread.pop_front() else {
                let mut buffer = [0; 1024];
                match timeout_at(self.last_line + idle, self.stream.read(&mut buffer))
                    .await
                    .map_err(|_| Hangup::Idle)?
                {
                    Ok(count @ 1..) => self.unread.extend(&buffer[..count]),
                    _ => return self.decoder.take_rest().ok_or(Hangup::Left),
                }
                continue;
            };
            self.bytes += 1;
            let typed = self.decoder.take(byte);
            if let Some(Typed::Line(_) | Typed::TooLong) = typed {
                self.last_line = Instant::now();
                self.count_line()?;
            } else if self.bytes >= BYTES_FOR_A_LINE {
                self.count_line()?;
            }
            if let Some(typed) = typed {
                return Ok(typed);
            }
        }
    }

    fn count_line(&mut self) -> Result<(), Hangup> {
        self.bytes = 0;
        if self.input.allow(now()) {
            return Ok(());
        }
        // A quick program that waits for its answers is only slowed down. One byte may be the rest of a line end.
        self.pauses = if self.unread.len() > 1 { self.pauses + 1 } else { self.pauses.saturating_sub(1) };
        self.paused_until = Some(Instant::now() + Duration::from_millis(PAUSE.into()));
        if self.pauses > FLOOD { Err(Hangup::Flood) } else { Ok(()) }
    }

    pub async fn say(&mut self, text: &str) -> Result<(), Hangup> {
        self.write(&encode(text)).await
    }

    pub async fn write(&mut self, bytes: &[u8]) -> Result<(), Hangup> {
        timeout(WRITE_TIME, self.stream.write_all(bytes))
            .await
            .map_err(|_| Hangup::NotReading)?
            .map_err(|_| Hangup::Left)
    }

    /// Closing with unread input would reset the connection, and the last words could be lost.
    pub async fn close(mut self, last_words: &str) {
        let _ = timeout(Duration::from_secs(1), async {
            self.stream.write_all(&encode(last_words)).await?;
            self.stream.shutdown().await?;
            tokio::io::copy(&mut (&mut self.stream).take(1 << 22), &mut tokio::io::sink()).await
        })
        .await;
    }
}
