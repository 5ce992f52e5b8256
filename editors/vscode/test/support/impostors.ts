const REPLY = '{"jsonrpc":"2.0","id":1,"result":{"capabilities":{},"serverInfo":{"name":"other"}}}';

/** Scripts that are not abgram, each with what is said of it. */
export const IMPOSTORS = {
  exits: { script: "exit 3", objection: /ended with status 3/ },
  floods: { script: "exec yes", objection: /does not speak/ },
  garbles: { script: "printf 'hello\\r\\n\\r\\n'; sleep 600", objection: /does not speak/ },
  echoes: { script: "exec cat", objection: /another program/ },
  serves: {
    script: `printf 'Content-Length: ${REPLY.length}\\r\\n\\r\\n%s' '${REPLY}'; sleep 600`,
    objection: /another program/,
  },
  hangs: { script: "trap '' TERM; sleep 600", objection: /no answer in 10 seconds/ },
};
