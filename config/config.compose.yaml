# The configuration of every process in compose.yaml. Add any key of config.example.yaml, and keep secrets in .env.

database: ${DATABASE_URL}
