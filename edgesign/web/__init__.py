"""The device's page. Its web library loads when the first browser connects."""
