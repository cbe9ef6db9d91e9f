import jtfidf


def read_one(path, content=None, **options):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    (record,) = jtfidf.read(path, **options)
    return record
