//! The ways to print or draw a result.

use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

type Render = Box<dyn Fn() -> String + Send + Sync>;
type Rendered = Vec<(&'static str, String)>;

/// Texts by name, each made only when it is asked for. Pickled or copied, it becomes a `dict` of them all.
#[pyclass(frozen, module = "_abgram.native")]
#[derive(Default)]
pub struct Forms(Vec<(&'static str, Render)>);

impl Forms {
    pub fn with<T: Clone + Send + Sync + 'static>(
        mut self,
        name: &'static str,
        result: &T,
        render: impl Fn(&T) -> String + Send + Sync + 'static,
    ) -> Self {
        let result = result.clone();
        self.0.push((name, Box::new(move || render(&result))));
        self
    }
}

#[pymethods]
impl Forms {
    fn __getitem__(&self, name: &str) -> PyResult<String> {
        let form = self.0.iter().find(|(own, _)| *own == name);
        form.map(|(_, render)| render()).ok_or_else(|| PyKeyError::new_err(name.to_owned()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Rendered,)) {
        (py.get_type::<PyDict>(), (self.0.iter().map(|(name, render)| (*name, render())).collect(),))
    }
}
