pub mod report;
pub mod report_text;
pub mod explain {
    pub fn explain(_: &str) -> Result<String, String> {
        todo!()
    }
}
