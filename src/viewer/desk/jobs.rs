//! Work that is done while the window stays alive.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
};

/// Wakes the window, from any thread.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// The threads of all jobs. Dropping it waits for them, since a driver must not be at work when the program ends.
pub struct Workers {
    waker: Waker,
    threads: Vec<JoinHandle<()>>,
}

/// The window's end of a job. Dropping it asks the job to stop.
pub struct Job<T> {
    news: Receiver<T>,
    unwanted: Arc<AtomicBool>,
}

/// The job's own end.
pub struct Reporter<T> {
    news: Sender<T>,
    unwanted: Arc<AtomicBool>,
    waker: Waker,
}

impl Workers {
    pub fn new(waker: Waker) -> Self {
        Self { waker, threads: Vec::new() }
    }

    pub fn start<T: Send + 'static>(&mut self, work: impl FnOnce(&Reporter<T>) + Send + 'static) -> Job<T> {
        let ((sender, news), unwanted) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let reporter = Reporter { news: sender, unwanted: unwanted.clone(), waker: self.waker.clone() };
        self.threads.retain(|thread| !thread.is_finished());
        self.threads.push(thread::spawn(move || {
            let waker = reporter.waker.clone();
            work(&reporter);
            drop(reporter);
            waker();
        }));
        Job { news, unwanted }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

impl<T> Job<T> {
    /// The oldest report that has not been heard.
    pub fn news(&self) -> Option<T> {
        self.news.try_recv().ok()
    }

    pub fn has_ended(&self) -> bool {
        Arc::strong_count(&self.unwanted) == 1
    }

    pub fn stop(&self) {
        self.unwanted.store(true, Ordering::Relaxed);
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop();
    }
}

impl<T> Reporter<T> {
    pub fn report(&self, news: T) {
        if self.news.send(news).is_ok() {
            (self.waker)();
        }
    }

    pub fn is_wanted(&self) -> bool {
        !self.unwanted.load(Ordering::Relaxed)
    }
}
