"""The Lua that Redis runs.

A room is a hash and a list. The list is its log. The hash has its `stamp`, its `document`, its `news`, its
notes (`note:NAME`), and where each page of the log starts (`page:N`), counting the `dropped` lines too.
The progress is one of the notes, so that the backup tool of any release saves it.
"""

from hashlib import sha1


class Script:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = sha1(source.encode(), usedforsecurity=False).hexdigest()


# A full Redis refuses a script only at its first write, and only if that takes memory: so HSET goes first.
# writes.py makes the arguments, and reads the message. An empty `document` leaves the stored one as it is.
# `turn` names a writer that keeps losing, and until when the others give way to it.
# A write is published only if a node other than the writer listens.
SWAP = Script("""
local room, log = KEYS[1], KEYS[2]
local expected, stamp, progress, news, settings = unpack(ARGV, 1, 5)
local lifetime, page, lines, sharded, listening, label = settings:match('(%d+) (%d+) (%d+) (.)(.)(.*)')
local document, rare = ARGV[6 + lines] or '', ARGV[7 + lines]
rare = rare and cjson.decode(rare) or {}
local found = redis.call('HMGET', room, 'stamp', 'turn', 'dropped', 'page:' .. page)
local current, turn, dropped, has_page = unpack(found)
local writer, now, gives_way = '', 0, false
if turn or rare.insists then
    local time = redis.call('TIME')
    writer, now = string.match(stamp, '^[^.]*'), time[1] * 1000 + math.floor(time[2] / 1000)
end
if turn then
    local owner, ends = string.match(turn, '^(.*) (%d+)$')
    gives_way = owner ~= writer and now < tonumber(ends)
end
if gives_way or (current or '') ~= expected then
    if rare.insists and current and not gives_way then
        redis.call('HSET', room, 'turn', string.format('%s %d', writer, now + 1000))
    end
    return redis.call('HMGET', room, 'stamp', 'document', 'note:progress', 'news')
end
redis.call('HSET', room, 'stamp', stamp, 'note:progress', progress, 'news', news)
if document ~= '' then redis.call('HSET', room, 'document', document) end
if turn then redis.call('HDEL', room, 'turn') end
if expected == '' then redis.call('DEL', log) end
dropped = tonumber(dropped or 0)
if rare.closing then redis.call('RPUSH', log, unpack(rare.closing)) end
if lines ~= '0' then
    local length = redis.call('RPUSH', log, unpack(ARGV, 6, 5 + lines))
    if not has_page then redis.call('HSET', room, 'page:' .. page, dropped + length - lines) end
end
for _, note in ipairs(rare.notes or {}) do
    if note[2] == cjson.null then redis.call('HDEL', room, 'note:' .. note[1])
    else redis.call('HSET', room, 'note:' .. note[1], note[2]) end
end
local kept = rare.oldest_page and redis.call('HGET', room, 'page:' .. rare.oldest_page)
if kept then
    redis.call('LTRIM', log, kept - dropped, -1)
    redis.call('HSET', room, 'dropped', kept)
    local old = rare.oldest_page - 1
    while redis.call('HDEL', room, 'page:' .. old) == 1 do old = old - 1 end
end
redis.call('PEXPIRE', room, lifetime)
redis.call('PEXPIRE', log, lifetime)
local count, publish = 'NUMSUB', 'PUBLISH'
if sharded == '1' then count, publish = 'SHARDNUMSUB', 'SPUBLISH' end
if redis.call('PUBSUB', count, room)[2] > tonumber(listening) then
    local head = string.format('%s%s %s %d %d ', label, stamp, expected, #progress, #news)
    redis.call(publish, room, head .. progress .. news .. document)
end
if rare.deletes then
    redis.call('UNLINK', room, log)
    redis.call(publish, room, 'deleted ')
end
return 1
""")

# After the settings come the hash's fields and values, and then the log. HSET goes first, as in SWAP.
REPLACE = Script("""
local room, log = KEYS[1], KEYS[2]
local any, expected, lifetime, sharded, fields = unpack(ARGV, 1, 5)
if any ~= '1' and (redis.call('HGET', room, 'stamp') or '') ~= expected then return 0 end
redis.call('HSET', room, 'stamp', '')
redis.call('UNLINK', room, log)
local function add(command, key, first, last)
    for start = first, last, 1000 do
        redis.call(command, key, unpack(ARGV, start, math.min(last, start + 999)))
    end
    redis.call('PEXPIRE', key, lifetime)
end
add('HSET', room, 6, 5 + 2 * fields)
add('RPUSH', log, 6 + 2 * fields, #ARGV)
redis.call(sharded == '1' and 'SPUBLISH' or 'PUBLISH', room, 'replaced ')
return 1
""")

FIELDS = Script("return redis.call('HMGET', KEYS[1], unpack(ARGV))")

# The empty document makes every listener read the room again.
DELETE = Script("""
redis.call('UNLINK', KEYS[1], KEYS[2])
redis.call(ARGV[1] == '1' and 'SPUBLISH' or 'PUBLISH', KEYS[1], 'deleted ')
""")

READ_LOG = Script("""
local page, start, count = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local bounds = redis.call('HMGET', KEYS[1], 'page:' .. page, 'page:' .. (page + 1), 'dropped')
local first, after, dropped = unpack(bounds)
if not first then return {} end
dropped = dropped or 0
first, after = first - dropped + start, after and after - dropped or redis.call('LLEN', KEYS[2])
if count > 0 then after = math.min(after, first + count) end
if after <= first then return {} end
return redis.call('LRANGE', KEYS[2], first, after - 1)
""")

SNAPSHOT = Script(
    "return {redis.call('HGETALL', KEYS[1]), redis.call('PTTL', KEYS[1]), redis.call('LLEN', KEYS[2])}"
)

# The keys are the nodes and the listed rooms, each with the time at which it was last named.
# A beat from the future was made before the clock was set back.
BEAT = Script("""
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local node, silence = ARGV[1], ARGV[2]
local function renew(key, names)
    for _, name in ipairs(names) do redis.call('ZADD', key, now, name) end
    redis.call('ZREMRANGEBYSCORE', key, 0, now - silence)
    redis.call('ZREMRANGEBYSCORE', key, now + silence, '+inf')
    redis.call('PEXPIRE', key, silence)
    return redis.call('ZRANGE', key, 0, -1)
end
return {now, renew(KEYS[1], {node}), renew(KEYS[2], {unpack(ARGV, 3)})}
""")

PROBE = Script("redis.call('HSET', KEYS[1], 'probe', 1) redis.call('DEL', KEYS[1])")
DROP = Script("redis.call('DEL', KEYS[1])")

# Those of the named commands that this user may not run, or that this Redis does not have.
FORBIDDEN = Script("""
local forbidden = {}
for _, command in ipairs(cjson.decode(ARGV[1])) do
    local exists, is_allowed = pcall(redis.acl_check_cmd, unpack(command))
    if not (exists and is_allowed) then table.insert(forbidden, command[1]) end
end
return forbidden
""")

# For rewrites.py. The keys are `clean` and `turn`, and the arguments a node's token and their lifetimes.
_KEEP_WHAT_IS_OURS = """
for at, key in ipairs(KEYS) do
    if redis.call('HGET', key, 'node') == ARGV[1] then redis.call('PEXPIRE', key, ARGV[at + 1]) end
end
return 1
"""
KEEP_REWRITE = Script(_KEEP_WHAT_IS_OURS)
CLAIM_REWRITE = Script(f"""
if redis.call('HGET', KEYS[1], 'node') or redis.call('HGET', KEYS[2], 'node') then return 0 end
for _, key in ipairs(KEYS) do redis.call('HSET', key, 'node', ARGV[1]) end
{_KEEP_WHAT_IS_OURS}""")
