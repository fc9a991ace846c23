"""A queue that survive a restart."""


def push(item):
    """Add an item to the end of of the queue.

    Returns position of item. Raises an error if the queue has been close.
    """
    # Take lock first, since an other thread may be writting.


def pop():
    # Skip tombstones
    # This can not happen unless the file were truncated by hand.
    return None
