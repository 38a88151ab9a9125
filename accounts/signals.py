"""What accounts tells, and asks of, the apps above it."""

from django.dispatch import Signal

# Sent inside the transaction that begins to merge `guest` into `player`, with both locked.
# A receiver may return a sentence for the player.
guest_joining = Signal()

# Then sent with the same two, and a list of `news` to add sentences to, in one short transaction
# after another. Each receiver moves a few rows, and returns whether it has more. When none has, the
# guest is deleted, and whatever still points at it goes too.
guest_handing_over = Signal()

# Sent with `player`, who is asked whether to delete their account. Each receiver returns a list of
# sentences on what else that would change.
deletion_offered = Signal()

# Sent with `player`, locked, inside the transaction that deletes an account; again for each guest
# who is still joining it. A receiver puts what it has of theirs out of sight, in a few rows.
account_closing = Signal()

# Sent with the `player_ids` of a few deleted players, locked, in one short transaction after
# another. Each receiver deletes a few rows, and returns whether it has more. When none has, the
# players' own rows go.
clearing_up = Signal()

# Sent outside any transaction, from time to time. Each receiver does one short step of whatever
# work is left over, and returns whether it has more. Several nodes may do so at once.
chores_due = Signal()

# Sent with `player`, who is downloading their data. Each receiver returns a dict of sections:
# values that DjangoJSONEncoder can write, or iterators of them, which are streamed as lists.
data_requested = Signal()
