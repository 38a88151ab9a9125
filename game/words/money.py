"""Vegas money."""


def dollars(amount: int) -> str:
    return f"{'−' if amount < 0 else ''}${abs(amount):,}"
