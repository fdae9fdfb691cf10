class CriticError(Exception):
    """Bad input, a failed capture or a broken critic. A failed action is a verdict, never an error."""

    def __init__(self, code: str, message: str, text: str | None = None) -> None:
        super().__init__(code, message, text)
        self.code = code
        self.message = message
        #: What to tell a language model in place of a verdict. The critic words it, unless it cannot be asked.
        self.text = text or f"VisCritic: this action was not judged. {message}"

    def __str__(self) -> str:
        return self.message
