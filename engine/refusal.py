class Refused(Exception):
    """A request that changed nothing: `code` is a stable word for programs, `message` is for people.

    Where one code has several causes, `why` is a stable word for the one that applied.
    """

    def __init__(self, code: str, message: str, why: str | None = None) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.why = why

    def __str__(self) -> str:
        return self.message
