"""Documents, tables, schemas, text analysis and readers."""
