// What the Feishu app must be given. A test keeps config/feishu-scopes.json the same.

export const SCOPES = {
  needed: [
    'im:message',
    'im:message:send_as_bot',
    'im:message.p2p_msg:readonly',
    'im:message.group_at_msg:readonly',
    'im:resource',
  ],
  groups: ['im:message.group_msg'],
  documents: ['docx:document:readonly', 'wiki:wiki:readonly'],
  bitable: ['bitable:app'],
};

/** As the console's batch import takes them. */
export const SCOPE_IMPORT = { scopes: { tenant: Object.values(SCOPES).flat(), user: [] } };

export const EVENTS = ['im.message.receive_v1', 'im.message.recalled_v1'];
export const CALLBACKS = ['card.action.trigger'];
