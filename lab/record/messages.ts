import type { Tone, Wording } from '../live/wording.js';
import type { Random } from '../support/random.js';

const THING =
  '{item|file|page|order|message|profile|record|report|account|payment|comment|settings|changes|list|address|request|post|document|booking|event|task|image|invoice|project|contact|data}';
const VERB =
  '{save|load|send|update|delete|create|open|complete|process|add|submit|upload|fetch|apply|find|verify|publish}';
const DONE =
  '{saved|sent|updated|deleted|created|added|submitted|uploaded|applied|copied|moved|archived|published|removed|restored}';
const FIELD =
  '{name|email|email address|password|title|date|phone number|amount|value|code|URL|username|quantity|card number|city|zip code}';
const RETRY =
  '{||Please try again.|Try again later.|Please retry.|Contact support.|Check your connection.|Refresh the page.}';

const TEMPLATES = {
  failure: [
    `{Could not|Couldn't|Cannot|Can't} ${VERB} {the|your|this|} ${THING}. ${RETRY}`,
    `{Failed|Unable} to ${VERB} {the|your|} ${THING}. ${RETRY}`,
    `{Oops!|Sorry,|Uh oh.|||} something went wrong. ${RETRY}`,
    `There was {a problem|an error|an issue} with {the|your} ${THING}. ${RETRY}`,
    `An {unexpected|unknown|internal|} error {occurred|has occurred}. ${RETRY}`,
    `{Network|Server|Connection|Database|Validation|Sync|Fatal} {error|failure|problem}{|: request failed|. ${RETRY}}`,
    `{The|Your} ${THING} {could not be|was not|cannot be} ${DONE}.`,
    `${VERB} failed{|: access denied|: quota exceeded|: conflict}`,
    `You {do not have permission|are not allowed|are not authorized} to ${VERB} this ${THING}.`,
    `Error{:| 500:| 403:| 422:|!} {bad request|operation failed|request rejected|permission denied|not found|invalid input}`,
    `Your {session|token|link|code} {has expired|is no longer valid|was refused}.`,
    `We {were unable to|ran into a problem and could not|could not} ${VERB} ${THING}.`,
    `{Too many requests|Rate limit exceeded|Service unavailable|Connection lost|Out of stock|Payment declined|You are offline}. ${RETRY}`,
    `{Incorrect|Wrong|Invalid} {username or password|credentials|code|login}.`,
    `Please {fix|correct|review} the {errors|problems|highlighted fields} {below|and try again}.`,
    `Request {failed with status code|returned error} {400|404|500|502|503}`,
  ],
  validation: [
    `{This field|${FIELD}} {is required|is mandatory|is missing}{.|!|}`,
    `{Please enter|Enter|Please provide} a valid ${FIELD}.`,
    `Invalid ${FIELD}{| format}`,
    `{That|This|The} ${FIELD} {is not valid|is invalid|does not look right}.`,
    `{${FIELD} must|Must} {be at least|contain at least|be no more than} {3|6|8|12|50} characters`,
    `${FIELD} {cannot|can't|must not|may not} be {blank|empty}`,
    `Please {fill out this field|fill in all required fields|select an option|choose at least one|accept the terms}.`,
    `You {must|need to|have to} {enter|choose|select} a ${FIELD}{| first}.`,
    `{This|That} ${FIELD} {is already taken|already exists|is not allowed|is not supported|was not recognized}`,
    `{Passwords|Values|Emails} {do not|don't} match`,
    `{Required|Too short|Too long|Not a number|Incorrect format|No ${THING} selected|Only digits are allowed}`,
    `${FIELD} {is too short|is too long|is incorrect|is out of range}`,
  ],
  page: [
    '{500|} Internal Server Error',
    '{404|Error 404:|} {Not Found|Page not found}',
    `This {site|page} {can't be reached|isn't working|isn't available}`,
    '{502 Bad Gateway|Error 502|Bad gateway error}',
    '{503|} Service {Temporarily|} Unavailable',
    '{403 Forbidden|Access denied|401 Unauthorized|400 Bad Request|504 Gateway Error}',
    '{Something went wrong|Application error|Server Error (500)|Unexpected error|Aw, Snap!|Unable to connect}',
    `{Sorry, we|We} {can't|couldn't} {find|load} that page`,
  ],
  confirmation: [
    `${THING} ${DONE}{| successfully|.|!}`,
    `{Your|The} ${THING} {has been|was} ${DONE}.`,
    `{Success|Done|Thanks|Thank you|All set|Great}{!|.} {|${THING} ${DONE}}`,
    `{1|2|3|12} {items|files|rows} ${DONE}{|. Undo}`,
    `Successfully ${DONE} {the|your|} ${THING}`,
    '{Added to|Saved to|Removed from|Moved to} {cart|basket|favorites|your list|trash|wishlist}',
    `{${DONE}|Copied to clipboard|Marked as read|Signed in|Welcome back|Up to date|You are subscribed}`,
    `We {have|} ${DONE} your ${THING}.`,
  ],
  waiting: [
    'Loading{...|…||, please wait}',
    '{Please wait|One moment|Just a moment}{...|}',
    '{Saving|Sending|Processing|Searching|Connecting|Working|Uploading|Submitting}...',
    `{Loading|Fetching} {your|} ${THING}...`,
  ],
  advert: [
    '{Save|Get|Up to} {10|25|40|70}% {off|today|this week}',
    `{New|Hot|Top|Best} {deals|picks|offers|stories} {for you|of the day|near you}`,
    '{Fly to|Discover|Visit|Weather in} {Rome|Oslo|Lima|Kyoto|Cairo}',
    '{Try it free|Shop now|Learn more|Limited time offer|Join millions|Free shipping}',
  ],
};

export type MessageKind = keyof typeof TEMPLATES;

/** Every fourth template is kept for apps outside the training split, so that their figures reward no memorising. */
export function message(random: Random, kind: MessageKind, heldOut: boolean): string {
  const templates = TEMPLATES[kind].filter((_, index) => (index % 4 === 3) === heldOut);
  return random.expand(random.pick(templates)).replace(/^./, (first) => first.toUpperCase());
}

const TONES: Record<MessageKind, Tone[]> = {
  failure: ['refusal'],
  validation: ['refusal'],
  page: ['missing', 'missing', 'barrier'],
  confirmation: ['confirmation'],
  waiting: ['wait'],
  advert: ['content'],
};

/** From a language's written messages, of which every fourth is kept back likewise. */
export function writtenMessage(random: Random, kind: MessageKind, heldOut: boolean, all: Wording['messages']): string {
  return random.pick(all[random.pick(TONES[kind])].filter((_, index) => (index % 4 === 3) === heldOut));
}
