//! The one cache: values that are worked out when first asked for, and go stale together.

use std::any::{Any, TypeId};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

type Value = Arc<dyn Any + Send + Sync>;

/// A type of value that can be kept.
pub trait Memoised: Any + Send + Sync {
    const OUTLIVES_CHECKS: bool;
}

/// At most one value of each Rust type.
#[derive(Debug, Default)]
pub struct Memos(Mutex<FxHashMap<TypeId, Arc<Memo>>>);

#[derive(Debug, Default)]
struct Memo {
    outlives_checks: bool,
    fresh: OnceLock<Value>,
    /// The last value from before the change.
    stale: Mutex<Option<Value>>,
}

impl Memos {
    /// The memos for after a change, in which every value is stale.
    pub fn outdated(&self) -> Self {
        self.outdated_unless(|_| false)
    }

    /// The same for a change that teaches nothing. What is still being worked out for the old memos reaches these too.
    pub fn outdated_by_checks(&self) -> Self {
        self.outdated_unless(|memo| memo.outlives_checks)
    }

    fn outdated_unless(&self, stays: impl Fn(&Memo) -> bool) -> Self {
        let next = |memo: &Arc<Memo>| match stays(memo) {
            true => memo.clone(),
            false => Arc::new(Memo { fresh: OnceLock::new(), stale: Mutex::new(memo.latest()), ..**memo }),
        };
        Self(Mutex::new(lock(&self.0).iter().map(|(&key, memo)| (key, next(memo))).collect()))
    }

    pub fn get_or_make<T: Memoised>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        let memo = self.memo::<T>();
        let fresh = memo.fresh.get_or_init(|| Arc::new(make())).clone();
        lock(&memo.stale).take();
        downcast(fresh)
    }

    pub fn is_fresh<T: Memoised>(&self) -> bool {
        self.memo::<T>().fresh.get().is_some()
    }

    pub fn latest<T: Memoised>(&self) -> Option<Arc<T>> {
        self.memo::<T>().latest().map(downcast)
    }

    pub fn take_stale<T: Memoised>(&self) -> Option<Arc<T>> {
        lock(&self.memo::<T>().stale).take().map(downcast)
    }

    fn memo<T: Memoised>(&self) -> Arc<Memo> {
        let empty = || Arc::new(Memo { outlives_checks: T::OUTLIVES_CHECKS, ..Memo::default() });
        lock(&self.0).entry(TypeId::of::<T>()).or_insert_with(empty).clone()
    }
}

impl Memo {
    fn latest(&self) -> Option<Value> {
        // The lock is taken first, as another thread drops the stale value once it has set the fresh one.
        let stale = lock(&self.stale);
        self.fresh.get().or(stale.as_ref()).cloned()
    }
}

/// No lock is held across code that can panic, so a poisoned one guards sound data.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn downcast<T: Any + Send + Sync>(value: Value) -> Arc<T> {
    value.downcast().expect("a value is filed under its own type")
}
