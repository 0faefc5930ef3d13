"""The Regulars server. A request flows api -> usecases -> rules and stores."""
