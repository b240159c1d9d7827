"""What each request and route takes from its address's allowance of work.

A point is about 0.1 ms of the loop's time, or a kilobyte sent. A commit counts as a millisecond.
"""

from ...game.protocol import party_requests, peace_requests, requests, solo_requests

# What keeps a fight going is free, so that a neighbour at the same address can't price it out.
# These are bounded by the pace at which sockets are read, and by limits for each player.
REQUESTS: dict[type, int] = {
    requests.Hello: 0,
    requests.Throw: 0,
    requests.Resign: 0,
    requests.Ping: 0,
    requests.Presence: 0,
    requests.Unwatch: 0,
    requests.Watch: 0,  # someone else's fight costs WATCH
    requests.SendEmote: 1,
    requests.IssueChallenge: 10,
    requests.Accept: 10,
    requests.Decline: 1,
    requests.Cancel: 10,
    requests.SkipWait: 10,
    requests.Rematch: 10,
    requests.WatchLobby: 10,
    requests.Rename: 20,
    requests.Remember: 10,
    requests.Forget: 20,
    requests.DeleteAccount: 20,
    requests.DrawQr: 10,  # and its handler charges a point for each byte
    party_requests.OpenParty: 20,
    party_requests.JoinParty: 20,
    party_requests.LeaveParty: 10,
    party_requests.WatchParty: 20,
    party_requests.LockParty: 10,
    party_requests.RemoveMember: 10,
    party_requests.HandOver: 10,
    party_requests.TakeOver: 10,
    party_requests.CloseParty: 20,
    party_requests.StartContest: 200,
    party_requests.CallOff: 10,
    party_requests.EnterContest: 10,
    party_requests.Withdraw: 10,
    party_requests.Cheer: 1,
    solo_requests.LeaveHand: 20,
    solo_requests.DismissHand: 10,
    solo_requests.PlayDaily: 10,
    solo_requests.PlayRung: 10,
    peace_requests.Block: 20,
    peace_requests.Unblock: 20,
    peace_requests.Prefer: 10,
    peace_requests.ReportName: 20,
}
WATCH = 5
# Not in points but in messages, so that it slows its address and refuses no throw.
BOTS_MOVE = 3
# A hello is free and can be tried again, but reading its name costs as much as this many messages.
REFUSED_NAME = 20
# By the route's first word. The page's files and /healthz are served from memory, and free.
ROUTES = {
    "metrics": 20,
    "fights": 5,
    "invites": 5,
    "bots": 5,
    "hands": 10,
    "daily": 10,
    "ladder": 5,
    "leaderboard": 20,
    "me": 20,
    "players": 20,
    "tells": 20,
    "parties": 20,
    "contests": 20,
}
# Looking up what a link's preview says, and making an index.html with one that is not kept.
PREVIEW = 5
NEW_PAGE = 15
# A list of members, standings, fights or blocks costs more by its length.
ROWS_A_POINT = 5
